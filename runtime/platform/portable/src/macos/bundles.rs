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
