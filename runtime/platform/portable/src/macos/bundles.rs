//! What an application's path and identifier tell.

/// Their engines build a tree only once they are told that a screen reader runs.
const BROWSERS: [&str; 8] = [
    "com.google.Chrome",
    "org.chromium.",
    "com.microsoft.edgemac",
    "com.brave.Browser",
    "com.vivaldi.",
    "com.operasoftware.",
    "company.thebrowser.",
    "org.mozilla.",
];

pub fn is_browser(identifier: &str) -> bool {
    BROWSERS.iter().any(|start| identifier.starts_with(start))
}

const TERMINALS: [&str; 7] = [
    "com.apple.Terminal",
    "com.googlecode.iterm2",
    "com.mitchellh.ghostty",
    "com.github.wez.wezterm",
    "dev.warp.",
    "net.kovidgoyal.kitty",
    "org.alacritty",
];

/// Their text areas take keys, and only show what is put into their selection.
pub fn is_terminal(identifier: &str) -> bool {
    TERMINALS.iter().any(|start| identifier.starts_with(start))
}

/// It draws other applications' Open and Save panels.
pub fn is_panel_service(program: &str) -> bool {
    program.ends_with("openAndSavePanelService")
}

/// The name that System Settings lists a program under: its outermost bundle's, or else its path.
pub fn grantee(program: &str) -> &str {
    program.split('/').find_map(|part| part.strip_suffix(".app")).unwrap_or(program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_is_granted_through_the_application_around_it() {
        let helper =
            "/Applications/Visual Studio Code.app/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code";
        assert_eq!(grantee(helper), "Visual Studio Code");
        assert_eq!(grantee("/usr/libexec/sshd-keygen-wrapper"), "/usr/libexec/sshd-keygen-wrapper");
    }

    #[test]
    fn a_browser_is_known_in_each_of_its_channels() {
        assert!(is_browser("com.google.Chrome.canary") && !is_browser("com.apple.TextEdit"));
    }
}
