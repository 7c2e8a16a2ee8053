//! Bringing a target within reach: opening the menus and scrolling the panes that hide it.

use std::time::Duration;

use super::backoff::STEP;
use super::context::{ActionContext, clicks, covered, strokes};
use super::far_rows::Sweep;
use super::send_log::Purpose;
use crate::choosing::Intent;
use crate::matching::find;
use crate::tree::snapshot::Snapshot;
use crate::wire::{Button, Direction, Pattern, Route, Target};
use crate::{Code, Error, Input, NamedKey, Point, Primitive, Rect, Result, Role, Sent, State};

/// How long after one action a control may still be enabled by it, as a file dialog's Save button is.
const LATE_ENABLING: Duration = Duration::from_millis(800);
/// How long a control that is being drawn anew may be missing.
const REDRAW: Duration = Duration::from_millis(250);
const ARROW_INSET: i32 = 9;
const MOST_STEPS: usize = 40;
/// How long a wheel's turn may take to show.
const SCROLL_DELAY: Duration = Duration::from_millis(500);

impl ActionContext<'_> {
    /// Finds the target, checks that it can take the action, and puts it on screen in the front window.
    /// It is found anew after each step, since scrolling recycles rows and opening a menu builds it.
    pub async fn reach(&mut self, target: &Target, intent: Intent, wait: Duration) -> Result<u64> {
        let mut backoff = self.backoff(wait);
        let grace = self.lease.rested.map_or(Duration::ZERO, |at| LATE_ENABLING.saturating_sub(at.elapsed()));
        let mut readiness = self.backoff(wait.max(grace));
        let mut redrawing = self.backoff(REDRAW);
        let mut wheel = Wheel::default();
        let (mut steps, mut has_swept) = (0, false);
        while steps < MOST_STEPS {
            let at = match self.engine.locate(&self.resolved, &mut self.now, target, intent).await {
                Ok(at) => at,
                Err(error) => match (target, error.code) {
                    (Target::Query { pattern }, Code::ElementNotFound) => {
                        if let Some(menu) = self.menu_on_the_way(pattern).await? {
                            menu
                        } else if !std::mem::replace(&mut has_swept, true)
                            && self.scroll_to_row(pattern).await?
                        {
                            continue;
                        } else if backoff.again().await {
                            self.look_again(target).await?;
                            continue;
                        } else {
                            return Err(self.behind_modal(target, intent).await.unwrap_or(error));
                        }
                    }
                    (_, Code::StaleElement) if redrawing.again().await => {
                        self.refresh().await?;
                        continue;
                    }
                    _ => return Err(error),
                },
            };
            let is_target = !self.leads_further(target, at).await?;
            let next = self.now.lineage(at).find(|&outer| !self.now.items[outer].closed).unwrap_or(at);
            if let Err(refusal) = self.check_actionable(next, intent) {
                if readiness.again().await {
                    self.look_again(target).await?;
                    continue;
                }
                return Err(refusal);
            }
            steps += 1;
            if self.bring_forward().await? {
                continue;
            }
            let item = &self.now.items[next];
            // A closed menu's command can be run in the background, but its states may be out of date.
            let is_ready = || self.now.lineage(at).all(|outer| !self.now.items[outer].is(State::Disabled));
            if self.in_background && is_target && (next == at || is_ready()) {
                return Ok(self.now.items[at].id);
            } else if !(item.on_screen() || item.direct)
                && item.cell_range().is_none()
                && self.can_point_at(item.id)
            {
                self.before_scrolling.get_or_insert_with(|| self.now.clone());
                self.scroll_towards(next, &mut wheel).await?;
            } else if next != at || !is_target {
                self.open(item.id).await?;
            } else {
                return Ok(item.id);
            }
        }
        Err(Code::NotActionable.because("the target could not be brought into view"))
    }

    /// Lets a waiting query move on to a dialog that opens, or back from one that closes.
    async fn look_again(&mut self, target: &Target) -> Result<()> {
        if !matches!(target, Target::Query { .. }) {
            return self.refresh().await;
        }
        let named = self.engine.describe(&self.resolved.named).reference;
        self.resolved = self.engine.resolve(Some(self.resolved.element.as_ref().unwrap_or(&named))).await?;
        self.now = self.engine.snapshot(&self.resolved.window, self.now.reach).await?;
        Ok(())
    }

    /// Whether a match has come into view, in a list that has elements for no other rows.
    async fn scroll_to_row(&mut self, pattern: &Pattern) -> Result<bool> {
        let lists = self
            .now
            .items
            .iter()
            .filter(|item| item.scrollbar.is_some() && pattern.may_match_rows(&self.now));
        let name = pattern.steps.last().and_then(|step| step.name.as_deref());
        for list in lists.map(|list| list.id).collect::<Vec<_>>() {
            let earlier = self.now.clone();
            let has_match = |now: &Snapshot| !find(&pattern.steps, now, 0, false).is_empty();
            if (self.realize(list, name).await? && has_match(&self.now))
                || self.engine.scroll_through(&mut self.now, list, has_match).await? == Sweep::Stopped
            {
                self.log.append(Purpose::Step, Route::Accessibility);
                self.before_scrolling.get_or_insert(earlier);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the list has made and shown its row of that name.
    pub async fn realize(&mut self, list: u64, name: Option<&str>) -> Result<bool> {
        let Some(name) = name else { return Ok(false) };
        let is_made = self.prepare(list, Primitive::Realize(name.into())).await?;
        if is_made {
            self.come_to_rest().await?;
        }
        Ok(is_made)
    }

    /// Some menus have no items until they open. This is the last closed one that the pattern names.
    async fn menu_on_the_way(&mut self, pattern: &Pattern) -> Result<Option<usize>> {
        for length in (1..pattern.steps.len()).rev().filter(|&n| pattern.steps[n - 1].is_about_a_menu_item())
        {
            let found =
                self.engine.search(&self.resolved, &mut self.now, &pattern.steps[..length], true).await?;
            if let [menu] = found[..] {
                return Ok(self.now.items[menu].is(State::Collapsed).then_some(menu));
            }
        }
        Ok(None)
    }

    async fn leads_further(&mut self, target: &Target, at: usize) -> Result<bool> {
        let Target::Query { pattern } = target else { return Ok(false) };
        Ok(!self.engine.search(&self.resolved, &mut self.now, &pattern.steps, true).await?.contains(&at))
    }

    /// The refusal for a query that matches only in the window that a dialog blocks.
    async fn behind_modal(&self, target: &Target, intent: Intent) -> Option<Error> {
        let owner = self.resolved.window.owner.as_ref().filter(|_| self.resolved.window.modal)?;
        let owner = self.resolved.windows.iter().find(|window| window.key == *owner)?;
        let mut blocked = self.engine.snapshot(owner, self.now.reach).await.ok()?;
        let at = self.engine.locate(&self.resolved, &mut blocked, target, intent).await.ok()?;
        Some(self.modal_refusal(&blocked.items[at].caption(), &self.resolved.window))
    }

    fn modal_refusal(&self, what: &str, dialog: &crate::Window) -> Error {
        let dialog = self.engine.mention(dialog);
        Code::NotActionable
            .because(format!("{what} is behind the modal dialog {dialog}"))
            .next("answer that dialog first")
    }

    pub fn check_actionable(&self, at: usize, intent: Intent) -> Result<()> {
        let item = &self.now.items[at];
        let refusal = |why: &str| Code::NotActionable.because(format!("{} is {why}", item.caption()));
        if let Some(dialog) = self.resolved.blocked_by() {
            return Err(self.modal_refusal(&item.caption(), dialog));
        }
        if intent.needs_enabled() && item.is(State::Disabled) {
            return Err(refusal("disabled").next("do first what enables it"));
        }
        // A click outside an open menu only closes the menu.
        let owns_popup = item.role.is_menu_item() || item.is(State::Expanded) && item.role == Role::Combobox;
        if intent == Intent::Press && at != 0 && !item.popup && !owns_popup && self.now.has_popup() {
            return Err(refusal("covered by an open menu or list").next("press escape to close that first"));
        }
        let cover = item.derived.visible.and_then(|part| self.now.cover(at, part));
        if let Some(cover) = cover.filter(|_| intent.needs_enabled()) {
            return Err(covered(&self.now, item, cover));
        }
        Ok(())
    }

    /// Opens a menu or a combo box's list.
    pub async fn open(&mut self, id: u64) -> Result<()> {
        self.require_input()?;
        self.lease.menus_in = Some(self.resolved.window.key.clone());
        if self.before_menus.is_none() {
            self.before_menus = Some(self.now.clone());
        }
        // With another menu open, pointing at this one opens it, and a click would close it again.
        if self.now.has_popup() && !self.item(id)?.popup {
            self.close_menus().await?;
        }
        let nested = self.item(id)?.popup;
        self.purpose = Purpose::Step;
        let pressed = self.press_to_open(id).await;
        self.purpose = Purpose::Action;
        pressed?;
        let is_open = |now: &Snapshot| match now.position(id) {
            Some(at) if nested => now.descendants(at).any(|inner| now.items[inner].on_screen()),
            _ => now.has_popup(),
        };
        let mut has_opened = self.until(STEP, is_open).await?;
        // The compositor refuses a list if the press overtakes the key before it. That key has arrived by now.
        if !has_opened && !self.can_point_at(id) && self.item(id)?.role == Role::Combobox {
            has_opened = self.prepare(id, Primitive::Press).await? && self.until(STEP, is_open).await?;
        }
        if !has_opened {
            let message = format!("{} was pressed, and shows no list or menu", self.item(id)?.caption());
            let advice = "take a screenshot: one that cannot be read may be open, and escape then closes it";
            return Err(Code::NotActionable.because(message).sent(Sent::Unknown).next(advice));
        }
        self.come_to_rest().await
    }

    /// An editable combo box opens only by the arrow at its end.
    pub async fn press_to_open(&mut self, id: u64) -> Result<()> {
        let click = match (self.can_point_at(id), self.item(id)?.takes_text()) {
            (false, false) => return self.press_blindly(id).await,
            (false, true) => {
                self.focus(id).await?;
                strokes(&[NamedKey::Alt.into(), NamedKey::Down.into()])
            }
            (true, false) => self.plain_click(id).await?,
            (true, true) => {
                let (centre, area) = self.aim(id).await?;
                let arrow = self.apart(Point { x: area.right() - ARROW_INSET, ..centre }, None).await?;
                clicks(arrow, Button::Left, 1, &vec![])
            }
        };
        self.send(&click).await
    }

    pub async fn close_menus(&mut self) -> Result<()> {
        let open_items =
            |now: &Snapshot| now.items.iter().filter(|item| item.popup && item.on_screen()).count();
        self.refresh().await?;
        while let open @ 1.. = open_items(&self.now) {
            self.nudge(&strokes(&[NamedKey::Escape.into()])).await?;
            if !self.until_past(STEP, |now| open_items(now) < open).await? {
                break;
            }
        }
        // Qt leaves the keyboard in the menu bar.
        let is_in_bar = |now: &Snapshot| now.focused().is_some_and(|at| now.items[at].role == Role::Menubar);
        if is_in_bar(&self.now) {
            self.nudge(&strokes(&[NamedKey::Escape.into()])).await?;
            self.until(STEP, |now| !is_in_bar(now)).await?;
        }
        Ok(())
    }

    /// Waits out an animation, since a click must not aim at where something was.
    pub async fn come_to_rest(&mut self) -> Result<()> {
        for _ in 0..MOST_STEPS {
            let was = self.now.arrangement();
            self.quiet().await;
            self.refresh().await?;
            if self.now.arrangement() == was {
                break;
            }
        }
        Ok(())
    }

    async fn scroll_towards(&mut self, at: usize, wheel: &mut Wheel) -> Result<()> {
        let item = &self.now.items[at];
        let stuck = Code::NotActionable
            .because(format!("{} is out of view, and scrolling does not reach it", item.caption()));
        let (pane, was) = (item.derived.pane, self.now.arrangement());
        let (id, bounds) = (item.id, item.bounds);
        // Once only, since an element may agree and stay where it is.
        if !std::mem::replace(&mut wheel.has_asked, true) && self.prepare(id, Primitive::Reveal).await? {
            self.until(SCROLL_DELAY, |now| now.arrangement() != was).await?;
            return self.come_to_rest().await;
        }
        let (direction, pixels) = wheel.towards(bounds.ok_or(stuck.clone())?, pane);
        let point = self.wheel_point(pane);
        self.nudge(&[Input::Move(point), Input::Wheel { direction, pixels, pane }]).await?;
        if !self.until(SCROLL_DELAY, |now| now.arrangement() != was).await? {
            return Err(stuck);
        }
        self.come_to_rest().await
    }
}

/// How far a wheel scrolls is only estimated, so each overshoot halves the next turn.
#[derive(Default)]
struct Wheel {
    last: Option<Direction>,
    overshoots: u32,
    /// The target has been asked to come into view by itself.
    has_asked: bool,
}

impl Wheel {
    fn towards(&mut self, target: Rect, pane: Rect) -> (Direction, i32) {
        let (to, from) = (target.centre(), pane.centre());
        let (direction, distance) = match (pane.y..pane.bottom()).contains(&to.y) {
            false if to.y < from.y => (Direction::Up, from.y - to.y),
            false => (Direction::Down, to.y - from.y),
            true if to.x < from.x => (Direction::Left, from.x - to.x),
            true => (Direction::Right, to.x - from.x),
        };
        self.overshoots += u32::from(self.last.replace(direction).is_some_and(|last| last != direction));
        (direction, distance >> self.overshoots.min(8))
    }
}
