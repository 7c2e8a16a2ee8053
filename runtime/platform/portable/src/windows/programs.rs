//! Programs' names, arguments and rights.

const HIGH_INTEGRITY: u32 = 0x3000;

/// `C:\Windows\notepad.exe` is "notepad".
pub fn name_of_program(path: &str) -> String {
    let file = path.rsplit(['\\', '/']).next().unwrap_or_default();
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).into()
}

/// `Microsoft.WindowsTerminal_8wekyb3d8bbwe!App` is "Windows Terminal".
pub fn name_of_package(id: &str) -> String {
    let package = id.split(['_', '!']).next().unwrap_or_default();
    crate::text::spaced(package.split_once('.').map_or(package, |(_, name)| name))
}

pub const FILE_EXPLORER: &str = "Microsoft.Windows.Explorer";

pub fn is_package(id: &str) -> bool {
    id.contains('!') && !id.contains(['\\', '/'])
}

/// What the windows of an entry of AppsFolder go by. `None` for a document, a script or an address.
pub fn name_of_entry(id: &str) -> Option<String> {
    match id {
        FILE_EXPLORER => Some("explorer".into()),
        _ if is_package(id) => Some(name_of_package(id)),
        _ if id.contains('\\') => id.to_lowercase().ends_with(".exe").then(|| name_of_program(id)),
        _ => (!id.contains([':', '/'])).then(|| id.into()),
    }
}

/// Whether a program shows the windows of console programs, without being their descendant.
pub fn hosts_consoles(name: &str) -> bool {
    ["Windows Terminal", "WindowsTerminal", "OpenConsole", "conhost"].iter().any(|own| name.starts_with(own))
}

/// A path as one argument of a command line. It can hold no quote, but a backslash would escape ours.
pub fn quoted(path: &str) -> String {
    let trailing = path.len() - path.trim_end_matches('\\').len();
    format!("\"{path}{}\"", "\\".repeat(trailing))
}

/// Windows drops input to a process of higher integrity, and says nothing. UIAccess works by raising our own.
/// A process whose token may not be read is taken to be elevated.
pub fn may_drive(own: u32, target: Option<u32>) -> bool {
    target.unwrap_or(HIGH_INTEGRITY) <= own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_and_packages_have_names_that_a_policy_can_match() {
        assert_eq!(name_of_program(r"C:\Program Files\Notepad++\notepad++.exe"), "notepad++");
        assert_eq!(name_of_package("Microsoft.WindowsTerminal_8wekyb3d8bbwe!App"), "Windows Terminal");
    }

    #[test]
    fn every_application_of_the_apps_folder_is_listed_and_nothing_else() {
        for (id, name) in [
            ("Microsoft.Windows.Explorer", Some("explorer")),
            ("Microsoft.WindowsCalculator_8wekyb3d8bbwe!App", Some("Windows Calculator")),
            (r"{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\charmap.EXE", Some("charmap")),
            ("com.squirrel.slack.slack", Some("com.squirrel.slack.slack")),
            (r"C:\Tools\clean.bat", None),
            ("https://example.com/help", None),
        ] {
            assert_eq!(name_of_entry(id).as_deref(), name, "{id}");
        }
    }

    #[test]
    fn a_path_stays_one_argument() {
        assert_eq!(quoted(r"C:\my notes\a & b.txt"), r#""C:\my notes\a & b.txt""#);
        assert_eq!(quoted(r"C:\"), r#""C:\\""#);
    }

    #[test]
    fn a_program_is_driven_only_up_to_our_own_integrity() {
        let (low, medium, high, system) = (0x1000, 0x2000, 0x3000, 0x4000);
        assert!(may_drive(medium, Some(low)) && may_drive(medium, Some(medium)) && may_drive(high, None));
        assert!(!may_drive(medium, Some(high)) && !may_drive(medium, None) && !may_drive(high, Some(system)));
    }
}
