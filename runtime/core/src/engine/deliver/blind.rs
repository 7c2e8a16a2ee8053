//! Pressing and focusing what the pointer cannot be aimed at, because nothing says where it is.

use std::time::Duration;

use crate::engine::context::{ActionContext, strokes};
use crate::engine::send_log::Purpose;
use crate::tree::snapshot::Snapshot;
use crate::wire::Route;
use crate::{Code, Error, Keystroke, NamedKey, Primitive, Result, Role, State};

const MENU_BAR: Keystroke = Keystroke::Function(10);
const MOST_KEYS: usize = 250;
/// How long a key may take to move the focus.
const KEY_DELAY: Duration = Duration::from_millis(500);

/// What the next Enter or space would act on. An open list may mark it only as selected.
fn current(now: &Snapshot) -> Option<usize> {
    let marked = |state| now.items.iter().rposition(|item| item.popup && !item.closed && item.is(state));
    marked(State::Focused).or(marked(State::Selected)).or(now.focused())
}

fn no_way(why: impl Into<String>) -> Error {
    Code::Unsupported
        .because(why)
        .next("use keys or a named action, or take a screenshot of the desktop and point there")
}

impl ActionContext<'_> {
    /// Why the pointer cannot be aimed at that item, or else at any point of the window.
    fn why_no_pointer(&self, id: Option<u64>) -> Option<&'static str> {
        let window = &self.resolved.window;
        let has_stray_popup = self.now.items.iter().any(|item| item.unplaced && item.popup && !item.closed);
        let is_unplaced = id.and_then(|id| self.now.by_id(id)).is_some_and(|item| item.unplaced);
        (window.no_input.or(window.no_place))
            .or(has_stray_popup.then_some("nothing says where the open menu or list is"))
            .or(is_unplaced.then_some("the application does not say where in its window that is"))
    }

    pub fn can_point_at(&self, id: u64) -> bool {
        self.why_no_pointer(Some(id)).is_none()
    }

    pub fn require_pointer(&mut self, id: Option<u64>) -> Result<()> {
        match self.why_no_pointer(id) {
            Some(why) if self.resolved.window.no_input.is_none() => Err(no_way(why)),
            _ => self.require_input(),
        }
    }

    /// Does what a plain click would, by the item's own action or else by keys.
    pub async fn press_blindly(&mut self, id: u64) -> Result<()> {
        let item = self.item(id)?.clone();
        let opens =
            !item.states.is_disjoint(State::Expanded | State::Collapsed) || item.role == Role::Combobox;
        if opens && self.resolved.window.no_input.is_none() {
            // A compositor lets a menu open only in answer to a key or a click.
            self.nudge(&strokes(&[NamedKey::Shift.into()])).await?;
            self.quiet().await;
        }
        // The action of a list's entry only marks it, and leaves the list open.
        let is_choice = item.popup && !item.role.is_menu_item() && item.role.is_entry();
        if !is_choice && self.perform(id, Primitive::Press).await? {
            return Ok(());
        }
        self.require_input()?;
        if is_choice || item.role.is_menu_item() && item.popup {
            self.walk_to(id, &[NamedKey::Down.into()], &[NamedKey::Up.into()]).await?;
            return self.shortcut("enter").await;
        }
        if item.role.is_menu_item() {
            if !self.now.has_popup() {
                self.nudge(&strokes(&[MENU_BAR])).await?;
                self.until(KEY_DELAY, Snapshot::has_popup).await?;
            }
            self.walk_to(id, &[NamedKey::Right.into()], &[NamedKey::Left.into()]).await?;
            self.log.append(self.purpose, Route::Input);
            return Ok(());
        }
        if !item.role.is_control() {
            return self.require_pointer(Some(id));
        }
        self.focus(id).await?;
        let is_pressed = item.role.is_checkable() || matches!(item.role, Role::Button | Role::Combobox);
        if is_pressed && !item.takes_text() {
            return self.shortcut("space").await;
        }
        if self.purpose == Purpose::Action {
            self.log.count_steps_as_action();
        }
        Ok(())
    }

    /// The menu key opens the context menu of what has the focus.
    pub(super) async fn open_menu_blindly(&mut self, id: u64) -> Result<()> {
        if !self.item(id)?.takes_text() && !self.now.has_focus_in(id) {
            return self.require_pointer(Some(id));
        }
        self.require_input()?;
        self.focus_keeping_caret(id).await?;
        self.shortcut("menu").await
    }

    pub(super) async fn tab_to(&mut self, id: u64) -> Result<()> {
        let (shift, tab) = (NamedKey::Shift.into(), NamedKey::Tab.into());
        self.walk_to(id, &[tab], &[shift, tab]).await
    }

    /// One key at a time, each only once the last has been seen to move the focus somewhere new.
    async fn walk_to(&mut self, id: u64, onward: &[Keystroke], back: &[Keystroke]) -> Result<()> {
        let id_of_current = |now: &Snapshot| current(now).map(|at| now.items[at].id);
        let keys = if current(&self.now) > Some(self.position(id)?) { back } else { onward };
        let mut visited = vec![];
        loop {
            let (target, at, was) = (self.position(id)?, current(&self.now), id_of_current(&self.now));
            if at.is_some_and(|at| at == target || self.now.descendants(target).contains(&at)) {
                return Ok(());
            }
            let holder = at.map(|at| &self.now.items[at]).filter(|_| !self.now.has_popup());
            // A sheet would take a tab as a move of its cursor, and arrows are meant for menus alone.
            let is_astray = holder.is_some_and(|item| item.sheet || !keys.contains(&NamedKey::Tab.into()));
            // A document would take a plain tab as text.
            let escape = holder.filter(|item| item.is(State::Multiline)).map(|_| NamedKey::Control.into());
            let chord: Vec<_> = escape.into_iter().chain(keys.iter().copied()).collect();
            // The focus may pass over a part that is not listed, such as the arrow of a combo box.
            let is_stuck = if was.is_some() { visited.contains(&was) } else { visited.last() == Some(&None) };
            if is_astray || is_stuck || visited.len() == MOST_KEYS {
                let caption = self.now.items[target].caption();
                return Err(no_way(format!(
                    "nothing says where {caption} is, and keys moved the focus without reaching it"
                )));
            }
            visited.push(was);
            self.nudge(&strokes(&chord)).await?;
            self.until_past(KEY_DELAY, |now| id_of_current(now) != was).await?;
        }
    }
}
