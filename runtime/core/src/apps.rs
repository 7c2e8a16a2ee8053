//! Which installed application a name means.

use crate::names::{fits, words};
use crate::{App, Code, Result, Window};

const APPS_SUGGESTED: usize = 40;

impl App {
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn owns(&self, window: &Window) -> bool {
        window.app_names().any(|own| self.names().any(|name| words(name) == words(own)))
    }
}

/// Whether the pattern's words follow each other in the name: "Terminal" covers "gnome-terminal".
pub fn is_called(name: &str, pattern: &str) -> bool {
    let spaced = |text: &str| words(text).join(" ");
    let pattern = pattern.split('*').map(spaced).collect::<Vec<_>>().join("*");
    fits(&format!("* {pattern} *"), &format!(" {} ", spaced(name)))
}

pub fn choose_app(apps: Vec<App>, name: &str) -> Result<App> {
    let wanted = words(name);
    let tests: [&dyn Fn(&App) -> bool; 4] = [
        &|app| words(&app.name) == wanted,
        &|app| app.aliases.iter().any(|alias| words(alias) == wanted),
        &|app| words(&app.name).ends_with(&wanted),
        &|app| words(&app.name).starts_with(&wanted),
    ];
    for test in tests.iter().filter(|_| !wanted.is_empty()) {
        match &apps.iter().filter(|app| test(app)).collect::<Vec<_>>()[..] {
            [] => {}
            // Of two entries with one name, the first is the user's own.
            [first, rest @ ..] if rest.iter().all(|other| other.name == first.name) => {
                return Ok(App::clone(first));
            }
            several => {
                let error = Code::AmbiguousTarget.because(format!("{name:?} fits {}", list(several)));
                return Err(error.next("pass one of these names"));
            }
        }
    }
    let shares_a_word =
        |app: &&App| app.names().flat_map(|name| words(name)).any(|word| wanted.contains(&word));
    let near: Vec<_> = apps.iter().filter(shares_a_word).collect();
    let offered = if near.is_empty() { apps.iter().collect() } else { near };
    Err(Code::AppNotFound
        .because(format!("no installed application is called {name:?}; there are {}", list(&offered))))
}

fn list(apps: &[&App]) -> String {
    let mut names: Vec<_> = apps.iter().map(|app| format!("{:?}", app.name)).collect();
    names.sort();
    names.dedup();
    match names.split_off(names.len().min(APPS_SUGGESTED)).len() {
        0 if names.is_empty() => "none".into(),
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(name: &str) -> Result<String> {
        let app = |name: &str, alias: &str| App {
            name: name.into(),
            aliases: vec![alias.into()],
            command: String::new(),
        };
        let apps = vec![
            app("LibreOffice Calc", "Spreadsheet"),
            app("Mousepad", "Text Editor"),
            app("Firefox ESR", "firefox-esr"),
            app("FeatherPad", "Text Editor"),
        ];
        choose_app(apps, name).map(|app| app.name)
    }

    #[test]
    fn an_application_goes_by_several_names() {
        for name in ["libreoffice-calc", "calc", "Spreadsheet"] {
            assert_eq!(choose(name).unwrap(), "LibreOffice Calc");
        }
        assert_eq!(choose("firefox").unwrap(), "Firefox ESR");
    }

    #[test]
    fn a_policy_names_an_application_by_whole_words() {
        for pattern in ["Terminal", "GNOME Terminal", " gnome-term* ", "*term*", "*"] {
            assert!(is_called("Gnome-terminal", pattern), "{pattern}");
        }
        for pattern in ["term", "terminal gnome", "xterm*", "-"] {
            assert!(!is_called("Gnome-terminal", pattern), "{pattern}");
        }
    }

    #[test]
    fn a_shared_name_or_a_shell_line_starts_nothing() {
        assert_eq!(choose("text editor").unwrap_err().code, Code::AmbiguousTarget);
        assert_eq!(choose("mousepad; reboot").unwrap_err().code, Code::AppNotFound);
        assert_eq!(choose("$?").unwrap_err().code, Code::AppNotFound);
    }
}
