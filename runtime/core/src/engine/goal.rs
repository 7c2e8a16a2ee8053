//! What an action means to bring about, and how that is read back.

use std::ops::Range;

use super::Engine;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Commit, Readback, ReadbackKind};
use crate::{Key, Reach, Role, State, Window, WindowChange};

pub enum Goal {
    /// Only the interface's changes can tell.
    Open,
    State {
        id: u64,
        state: State,
        present: bool,
        kind: ReadbackKind,
    },
    Value {
        id: u64,
        wanted: String,
    },
    Number {
        id: u64,
        wanted: f64,
    },
    /// `wanted` stands between the parts of a text that the action left alone.
    Text {
        key: Key,
        head: String,
        wanted: String,
        tail: String,
        secret: bool,
        gaps: bool,
    },
    /// The field that the action opened holds this.
    Editor {
        wanted: String,
    },
    Selection {
        key: Key,
        wanted: Range<usize>,
    },
    /// Of a list's entries, just those with these names, which are sorted.
    Selected {
        id: u64,
        wanted: Vec<String>,
    },
    OnScreen {
        id: u64,
    },
    Window {
        key: Key,
        change: WindowChange,
    },
    /// Was read back while it was delivered.
    Read(Readback),
    /// Has a result that the application does not show.
    Unreadable,
    Noted(Box<Self>, Notes),
}

/// What was learnt about a goal as it was delivered, for the judge.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    pub inferred: bool,
    pub held_before: bool,
    pub commit: Commit,
}

impl Readback {
    pub(crate) fn new(kind: ReadbackKind, wanted: impl ToString, found: impl ToString) -> Self {
        let (wanted, found) = (wanted.to_string(), found.to_string());
        Self { kind, wanted, found, place: None, inferred: false, held_before: false, commit: Commit::Taken }
    }

    pub(crate) fn of_state(kind: ReadbackKind, state: &str, wanted: bool, found: bool) -> Self {
        let word = |present| if present { state.to_owned() } else { format!("not {state}") };
        Self::new(kind, word(wanted), word(found))
    }

    pub(crate) fn holds(&self) -> bool {
        self.wanted == self.found
    }

    /// Whether it shows that the action has had its effect.
    pub(crate) fn is_reached(&self) -> bool {
        self.holds() && !self.held_before
    }
}

impl Goal {
    pub fn state(id: u64, state: State, present: bool) -> Self {
        Self::State { id, state, present, kind: ReadbackKind::Exact }
    }

    pub fn noting(self, notes: Notes) -> Self {
        Self::Noted(self.into(), notes)
    }

    pub fn plain(&self) -> &Self {
        if let Self::Noted(goal, _) = self { goal.plain() } else { self }
    }

    /// Whether missing it is a failure.
    pub fn is_firm(&self) -> bool {
        !matches!(
            self.plain(),
            Self::Open
                | Self::State { kind: ReadbackKind::Usual, .. }
                | Self::Window { change: WindowChange::Close, .. }
        )
    }

    /// `None` if what would tell is not there to be read.
    pub async fn read_back(
        &self,
        engine: &Engine,
        now: Option<&Snapshot>,
        windows: &[Window],
    ) -> Option<Readback> {
        Some(match self {
            Self::Open | Self::Unreadable => return None,
            &Self::Noted(ref goal, Notes { inferred, held_before, commit }) => Readback {
                inferred,
                held_before,
                commit,
                ..Box::pin(goal.read_back(engine, now, windows)).await?
            },
            Self::Read(readback) => readback.clone(),
            Self::State { id, state: State::Checked, present, kind }
                if now?.by_id(*id).is_some_and(|item| item.is(State::Mixed)) =>
            {
                Readback::new(*kind, if *present { "checked" } else { "not checked" }, State::Mixed)
            }
            Self::State { id, state, present, kind } => Readback::of_state(
                *kind,
                &state.to_string(),
                *present,
                state_of(engine, now?, *id, *state).await?,
            ),
            Self::Value { id, wanted } => {
                Readback::new(ReadbackKind::Exact, wanted, now?.by_id(*id)?.value.as_ref()?)
            }
            Self::Number { id, wanted } => {
                let item = now?.by_id(*id)?;
                let held = item.number?;
                // GTK keeps digits that it does not show, until the focus leaves.
                let shown = item.value.as_ref().and_then(|value| value.parse::<f64>().ok());
                let rounded =
                    shown.filter(|shown| item.role == Role::SpinButton && (shown - held).abs() < 1.0);
                Readback::new(ReadbackKind::Exact, wanted, rounded.unwrap_or(held))
            }
            Self::Selected { id, wanted } => {
                let all = engine.snapshot(&now?.window, Reach::ROWS).await.ok()?;
                let entries = all.items[all.descendants(all.position(*id)?)].iter();
                let selected = entries.filter(|entry| entry.role.is_entry() && entry.is(State::Selected));
                let mut found: Vec<_> = selected.map(|entry| entry.name.as_str()).collect();
                found.sort_unstable();
                Readback::new(ReadbackKind::Exact, wanted.join("\n"), found.join("\n"))
            }
            Self::OnScreen { id } => {
                Readback::of_state(ReadbackKind::Exact, "in view", true, now?.by_id(*id)?.on_screen())
            }
            Self::Editor { wanted } => {
                let editor = Some(&now?.items[now?.focused()?]).filter(|item| item.takes_text())?;
                Readback::new(ReadbackKind::Text, wanted, editor.value.as_ref()?)
            }
            Self::Selection { key, wanted } => {
                let words =
                    |range: &Range<usize>| format!("characters {} to {} selected", range.start, range.end);
                Readback::new(
                    ReadbackKind::Exact,
                    words(wanted),
                    words(&engine.platform.text(key, false).await.ok()?.selection),
                )
            }
            Self::Text { key, head, wanted, tail, secret, gaps } => {
                let held = engine.platform.text(key, false).await.ok().filter(|held| !held.withheld)?;
                let (found, gaps) = (held.content, held.gaps || *gaps);
                let whole = format!("{head}{wanted}{tail}");
                match found.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail)) {
                    _ if *secret => {
                        Readback::new(ReadbackKind::Length, whole.chars().count(), found.chars().count())
                    }
                    _ if gaps && whole != found && !is_undone(head, wanted, tail, &found) => {
                        edited_lines(head, wanted, tail, &found)?
                    }
                    // Short texts are compared whole: "-" and "5" apart say nothing of "-5".
                    Some(between) if whole.len() > 200 => Readback::new(ReadbackKind::Text, wanted, between),
                    _ => Readback::new(ReadbackKind::Text, whole, found),
                }
            }
            Self::Window { key, change } => {
                window_readback(windows.iter().find(|window| window.key == *key), *change)?
            }
        })
    }
}

async fn state_of(engine: &Engine, now: &Snapshot, id: u64, state: State) -> Option<bool> {
    match now.by_id(id) {
        // Its list may be no part of it.
        Some(combo) if combo.role == Role::Combobox && state == State::Expanded => Some(now.has_popup()),
        Some(item) => Some(item.is(state)),
        // A menu closes over the item that was ticked.
        None if state == State::Checked => {
            let with_menus = engine.snapshot(&now.window, Reach { rows: false, menus: true }).await.ok()?;
            Some(with_menus.by_id(id)?.is(state))
        }
        None => None,
    }
}

/// Gaps only empty lines. So an edit that writes no words shows in their number, and one that replaces all leaves no
/// other words.
fn is_undone(head: &str, wanted: &str, tail: &str, found: &str) -> bool {
    let breaks = |text: &str| text.matches('\n').count();
    if wanted.trim().is_empty() {
        return breaks(head) + breaks(wanted) + breaks(tail) != breaks(found);
    }
    head.is_empty() && tail.is_empty() && found.lines().any(|line| !wanted.contains(line.trim()))
}

/// In a text with gaps, only the lines that were edited can be held to account, and only if they were read.
fn edited_lines(head: &str, wanted: &str, tail: &str, found: &str) -> Option<Readback> {
    let edited = format!("{}{wanted}{}", head.rsplit('\n').next()?, tail.split('\n').next()?);
    let found: Vec<_> =
        found.split('\n').skip(head.matches('\n').count()).take(edited.split('\n').count()).collect();
    let unread = edited.split('\n').zip(&found).any(|(wanted, found)| found.is_empty() && !wanted.is_empty());
    (!unread).then(|| Readback::new(ReadbackKind::Text, edited, found.join("\n")))
}

pub fn window_readback(window: Option<&Window>, change: WindowChange) -> Option<Readback> {
    let state = |word, found| Readback::of_state(ReadbackKind::Exact, word, true, found);
    Some(match change {
        // An application may ask about unsaved work instead.
        WindowChange::Close => Readback::of_state(ReadbackKind::Usual, "closed", true, window.is_none()),
        WindowChange::Activate => state("active", window?.active),
        WindowChange::Minimize => state("minimized", window?.minimized),
        WindowChange::Maximize => state("maximized", window?.maximized),
        WindowChange::Restore => state("restored", !(window?.minimized || window?.maximized)),
        WindowChange::Move(wanted) => {
            let words = |at: crate::Rect| format!("at {},{},{},{}", at.x, at.y, at.width, at.height);
            Readback::new(ReadbackKind::Exact, words(wanted), words(window?.bounds))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_do_not_excuse_an_edit_that_was_dropped() {
        assert!(is_undone("", "", "", "\nsecond\n"));
        assert!(is_undone("", "first", "", "first\nsecond\n"));
        assert!(is_undone("first", "\n", "\n\nlast", "first\n\nlast"));
        assert!(!is_undone("", "over two pages\nunread", "", "over two\npages\n"));
        assert!(!is_undone("first", "\n", "\nunread\nlast", "first\n\n\nlast"));
    }
}
