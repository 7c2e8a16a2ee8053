//! Which window a request is about.

use super::Engine;
use crate::names::{fits, is_named, normalise, words};
use crate::wire::Scope;
use crate::{Code, Error, Key, Result, Window};

pub const DESKTOP: &str = "desktop";

#[derive(Clone)]
pub struct ResolvedScope {
    /// The window that was named, or the modal dialog that stands before it.
    pub window: Window,
    pub named: Window,
    /// The ref of the element that it is narrowed to.
    pub element: Option<String>,
    /// The window that was named has closed, and its owner stands in.
    pub inherited: bool,
    pub windows: Vec<Window>,
}

impl ResolvedScope {
    pub fn blocked_by(&self) -> Option<&Window> {
        Some(front(&self.windows, &self.window)).filter(|front| front.key != self.window.key)
    }
}

impl Engine {
    /// Only those that the policy allows, so that no other can be named, read or acted on.
    pub(super) async fn windows(&self) -> Result<Vec<Window>> {
        let mut windows = self.platform.windows().await?;
        windows.retain(|window| self.allows(window));
        self.registry.lock().note_windows(&[&windows[..], &self.desktop_parts.lock()].concat());
        Ok(windows)
    }

    /// With that one too, if it is a part of the desktop.
    pub(super) async fn windows_with(&self, own: &Window) -> Result<Vec<Window>> {
        Ok(own.of_desktop.then(|| own.clone()).into_iter().chain(self.windows().await?).collect())
    }

    pub(super) fn describe(&self, window: &Window) -> Scope {
        self.registry.lock().scope(window)
    }

    pub(super) fn mention(&self, window: &Window) -> String {
        let scope = self.describe(window);
        format!("{} {:?}", scope.reference, scope.title)
    }

    pub(super) async fn resolve(&self, within: Option<&str>) -> Result<ResolvedScope> {
        let (mut windows, parts) = (self.windows().await?, self.desktop_parts.lock().clone());
        let by_key = |key: Key| windows.iter().chain(&parts).find(|window| window.key == key);
        let is_ref = |prefix| within?.strip_prefix(prefix)?.parse::<u64>().ok();
        let (mut element, mut inherited) = (None, false);
        let named = match within {
            None | Some(DESKTOP) => windows.iter().find(|window| window.active).or(windows.last()),
            Some("") => None,
            Some(reference) if is_ref("ui_").is_some() => {
                element = Some(reference.to_owned());
                by_key(self.registry.lock().referent(reference)?.window)
            }
            Some(name) => match is_ref("window_") {
                Some(number) => self.registry.lock().window(number).and_then(|(key, itself)| {
                    inherited = !itself;
                    by_key(key)
                }),
                None => self.window_called(name, &windows)?,
            },
        };
        let named = named.ok_or_else(|| self.no_such_window(within, &windows))?.clone();
        windows.splice(0..0, named.of_desktop.then(|| named.clone()));
        let window = if element.is_some() { &named } else { front(&windows, &named) }.clone();
        Ok(ResolvedScope { window, named, element, inherited, windows })
    }

    fn window_called<'a>(&self, name: &str, windows: &'a [Window]) -> Result<Option<&'a Window>> {
        let wanted = normalise(name);
        let tests: [&dyn Fn(&Window) -> bool; 3] = [
            &|window| is_named(&window.title, &wanted) || words(&window.app) == words(name),
            &|window| is_app(window, name) || fits(&wanted, &normalise(&window.title)),
            &|window| normalise(&window.title).contains(&wanted),
        ];
        for test in tests {
            let found: Vec<_> = windows.iter().filter(|window| test(window)).collect();
            let outermost: Vec<_> = found
                .iter()
                .filter(|window| !found.iter().any(|other| window.owner.as_ref() == Some(&other.key)))
                .collect();
            match outermost[..] {
                [] => {}
                [only] => return Ok(Some(only)),
                _ => {
                    let list = self.mention_all(outermost.into_iter().copied());
                    let error =
                        Code::AmbiguousTarget.because(format!("{name:?} fits several windows: {list}"));
                    return Err(error.next("pass one of these refs as within"));
                }
            }
        }
        Ok(None)
    }

    fn no_such_window(&self, within: Option<&str>, windows: &[Window]) -> Error {
        let what = within.map_or(String::new(), |name| format!("{name:?} is not open; "));
        if windows.is_empty() {
            return Code::WindowNotFound
                .because(format!("{what}there are no windows"))
                .next("launch an application");
        }
        let list = self.mention_all(windows.iter().rev());
        Code::WindowNotFound
            .because(format!("{what}these are: {list}"))
            .next("pass one of these refs as within")
    }

    fn mention_all<'a>(&self, windows: impl Iterator<Item = &'a Window>) -> String {
        windows.take(12).map(|window| self.mention(window)).collect::<Vec<_>>().join(", ")
    }
}

/// "Calc" and "LibreOffice Calc" both name the application "libreoffice-calc".
pub fn is_app(window: &Window, name: &str) -> bool {
    let wanted = words(name);
    !wanted.is_empty() && window.app_names().any(|own| words(own).ends_with(&wanted))
}

/// The innermost modal dialog that blocks a window, or the window itself.
pub fn front<'a>(windows: &'a [Window], window: &'a Window) -> &'a Window {
    let blocker = |blocked: &&Window| {
        windows.iter().rfind(|other| {
            other.modal
                && other.key != blocked.key
                && match &other.owner {
                    Some(owner) => *owner == blocked.key,
                    None => other.pid == blocked.pid && !blocked.modal,
                }
        })
    };
    std::iter::successors(Some(window), blocker).take(windows.len() + 1).last().unwrap_or(window)
}
