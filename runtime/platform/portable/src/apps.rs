//! Which applications may be given a file.

use computer_core::{App, Code, Error, is_called};

/// To these, a file is a program to run.
const RUNNERS: [&str; 9] =
    ["terminal", "powershell", "bash", "mintty", "explorer", "iterm*", "finder", "*launcher", "installer"];

pub fn runs_files(app: &App) -> bool {
    let mut names = std::iter::once(&app.name).chain(&app.aliases);
    names.any(|name| RUNNERS.iter().any(|runner| is_called(name, runner)))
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
        assert!(runs_files(&app("Konsole", "Windows Terminal")) && runs_files(&app("iTerm2", "")));
        assert!(!runs_files(&app("Notepad", "Windows Notepad")));
    }
}
