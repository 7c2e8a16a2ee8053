//! Which applications may be given a file.

use computer_core::{App, Code, Error, is_called};

/// To these, a file is a program to run.
const RUNNERS: [&str; 7] = ["terminal", "powershell", "bash", "mintty", "iterm*", "*launcher", "installer"];
/// These would run a file too, and only show a folder.
const FILE_MANAGERS: [&str; 2] = ["explorer", "finder"];

fn is_among(app: &App, patterns: &[&str]) -> bool {
    let mut names = std::iter::once(&app.name).chain(&app.aliases);
    names.any(|name| patterns.iter().any(|pattern| is_called(name, pattern)))
}

pub fn would_run(app: &App, is_folder: bool) -> bool {
    is_among(app, &RUNNERS) || (is_among(app, &FILE_MANAGERS) && !is_folder)
}

pub fn opens_no_files(app: &App) -> Error {
    Code::Unsupported.because(format!("{} does not open files", app.name)).next("launch it without open")
}

pub fn failed_to_start(app: &App, why: impl std::fmt::Display) -> Error {
    Code::AppNotFound.because(format!("{} failed to start: {why}", app.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_is_given_no_file_under_any_of_its_names() {
        let app = |name: &str, alias: &str| App {
            name: name.into(),
            aliases: vec![alias.into()],
            command: String::new(),
        };
        assert!(would_run(&app("Konsole", "Windows Terminal"), true) && would_run(&app("iTerm2", ""), false));
        assert!(!would_run(&app("Notepad", "Windows Notepad"), false));
        assert_eq!([false, true].map(|is_folder| would_run(&app("Finder", ""), is_folder)), [true, false]);
    }
}
