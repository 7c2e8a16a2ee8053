//! Expanding and collapsing, the actions that an element names, and those of a window.

use crate::engine::backoff::STEP;
use crate::engine::context::ActionContext;
use crate::engine::goal::{Goal, window_readback};
use crate::names::words;
use crate::tree::snapshot::Item;
use crate::wire::Route;
use crate::{Code, Primitive, Result, Role, State, WindowChange};

impl ActionContext<'_> {
    pub(super) async fn expand(&mut self, id: u64, open: bool) -> Result<Goal> {
        let item = self.now.unfolded(self.position(id)?).clone();
        if item.states.is_disjoint(State::Expanded | State::Collapsed) && item.role != Role::Combobox {
            return Err(Code::NotActionable.because(format!("{} has nothing to expand", item.caption())));
        }
        self.guard_control(item.id)?;
        if item.is(State::Expanded) != open && !self.perform(item.id, Primitive::Expand(open)).await? {
            match item.role {
                Role::TreeItem => {
                    self.require_input()?;
                    self.press(item.id).await?;
                    // A window manager passes the click on, so a key may overtake it.
                    let is_current = |own: &Item| !own.states.is_disjoint(State::Focused | State::Selected);
                    self.until(STEP, |now| now.by_id(item.id).is_none_or(is_current)).await?;
                    self.shortcut(if open { "plus" } else { "minus" }).await?;
                }
                role if !open && (role == Role::Combobox || role.is_menu_item()) => {
                    self.shortcut("escape").await?
                }
                _ => self.press_to_open(item.id).await?,
            }
        }
        Ok(Goal::state(item.id, State::Expanded, open))
    }

    pub(super) async fn named_action(&mut self, id: u64, name: &str) -> Result<Goal> {
        let item = self.item(id)?;
        let (caption, offered) = (item.caption(), self.engine.platform.actions(item.handle()).await?);
        let action = offered.iter().find(|action| words(action) == words(name)).ok_or_else(|| {
            let all = ["hover", "focus", "menu"].into_iter().chain(offered.iter().map(String::as_str));
            let list = all.map(|action| format!("{action:?}")).collect::<Vec<_>>().join(", ");
            Code::InvalidArgument
                .because(format!("{caption} has no action {name:?}"))
                .next(format!("use one of {list}"))
        })?;
        if !self.perform(id, Primitive::Named(action.clone())).await? {
            return Err(Code::Unsupported.because(format!("{caption} refused the action {action:?}")));
        }
        Ok(Goal::Open)
    }

    pub(super) async fn change_window(&mut self, change: WindowChange) -> Result<Goal> {
        if let WindowChange::Activate | WindowChange::Maximize | WindowChange::Restore = change {
            self.require_input()?;
            // The focus is what was asked for, and so is not given back.
            self.lease.home = None;
        }
        let window = match change {
            WindowChange::Activate => self.resolved.blocked_by().unwrap_or(&self.resolved.window),
            _ => &self.resolved.window,
        };
        if !window_readback(Some(window), change).is_some_and(|already| already.holds()) {
            self.sent_at = self.engine.activity.mark();
            self.engine.platform.change_window(window, change).await?;
            self.log.append(self.purpose, Route::System);
        }
        Ok(Goal::Window { key: window.key.clone(), change })
    }
}
