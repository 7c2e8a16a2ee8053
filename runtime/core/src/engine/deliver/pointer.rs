//! Clicking, hovering, scrolling and dragging.

use super::Aim;
use crate::choosing::Intent;
use crate::engine::backoff::STEP;
use crate::engine::context::{ActionContext, clicks, presses, releases};
use crate::engine::goal::{Goal, Notes};
use crate::engine::target::on_screen;
use crate::keys::Chord;
use crate::tree::snapshot::Item;
use crate::wire::{Button, Direction, ReadbackKind, Target};
use crate::{Code, Error, Input, Point, Primitive, Rect, Result, Role, State};

/// Toolkits start a drag only after several moves, and look for the drop site on later ones.
const DRAG_MOVES: i32 = 8;

pub fn drag_path(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let between = move |from: i32, to: i32, step: i32| from + (to - from) * step / DRAG_MOVES;
    (1..=DRAG_MOVES).map(move |step| Point { x: between(from.x, to.x, step), y: between(from.y, to.y, step) })
}

impl ActionContext<'_> {
    /// Where to point, and how far from there the same element extends.
    async fn point_at(&mut self, aim: Aim) -> Result<(Point, Option<Rect>)> {
        if let Some(point) = aim.point {
            return Ok((point, None));
        }
        let item = self.item(aim.id()?)?;
        let id = match item.cell_range().filter(|_| !item.on_screen()) {
            Some(range) => {
                self.go_to(item.id, range).await?;
                self.refresh().await?;
                let first = self.now.items.iter().find(|item| item.cell_range() == Some(range.first.into()));
                first
                    .ok_or_else(|| Code::NotActionable.because(format!("{range} did not come into view")))?
                    .id
            }
            None => item.id,
        };
        self.aim(id).await.map(|(point, area)| (point, Some(area)))
    }

    pub(super) async fn click(
        &mut self,
        aim: Aim,
        button: Button,
        count: u8,
        modifiers: &Chord,
    ) -> Result<Goal> {
        let id = aim.id()?;
        let plain = button == Button::Left && count == 1 && modifiers.is_empty();
        let goal = if plain { self.usual_effect(id)? } else { Goal::Open };
        if plain && aim.point.is_none() {
            if let Some(range) = self.item(id)?.cell_range() {
                return self.select_cells(id, range).await;
            }
            if self.item(id)?.aside {
                return self.take_focus(id).await;
            }
            let is_direct = self.item(id)?.direct && self.item(id)?.role.is_entry() && !self.can_click(id)?;
            if (is_direct || (self.in_background && self.is_pressable(id)?))
                && self.perform(id, Primitive::Press).await?
            {
                return Ok(goal);
            }
            if !self.can_point_at(id) {
                return self.press_blindly(id).await.map(|()| goal);
            }
        }
        let asks_for_menu =
            button == Button::Right && count == 1 && modifiers.is_empty() && aim.point.is_none();
        if asks_for_menu && !self.can_point_at(id) {
            return self.open_menu_blindly(id).await.map(|()| goal);
        }
        let (point, area) = self.point_at(aim).await?;
        let point = self.apart(point, area).await?;
        self.send(&clicks(point, button, count, modifiers)).await?;
        self.lease.carets.insert(id);
        // Impress turns to a slide a moment after the click.
        if plain && self.item(id).is_ok_and(|item| item.direct && item.role.is_entry()) {
            self.until(STEP, |now| now.by_id(id).is_none_or(|item| item.is(State::Selected))).await?;
        }
        Ok(goal)
    }

    fn can_click(&self, id: u64) -> Result<bool> {
        Ok(!self.in_background && self.item(id)?.on_screen() && self.can_point_at(id))
    }

    /// Whether its own action does all that a click would. A row's only selects it, a field's enters it, and
    /// one that opens a menu would take the keyboard from the person.
    fn is_pressable(&self, id: u64) -> Result<bool> {
        let item = self.item(id)?;
        let is_simple = item.role.is_checkable()
            || item.role.is_menu_item()
            || matches!(item.role, Role::Button | Role::Link | Role::Tab);
        let opens = !item.states.is_disjoint(State::Expanded | State::Collapsed);
        let centre = item.derived.visible.map(Rect::centre).map(|Point { x, y }| Rect::new(x, y, 1, 1));
        let is_covered = centre.and_then(|centre| self.now.cover(self.now.position(id)?, centre)).is_some();
        Ok(is_simple && !opens && !is_covered && !self.now.has_popup())
    }

    /// The state that a click on such a control brings about.
    fn usual_effect(&self, id: u64) -> Result<Goal> {
        let item = self.now.unfolded(self.position(id)?);
        let (state, present) = match item.role {
            Role::Checkbox | Role::Switch | Role::MenuItemCheckbox => {
                (State::Checked, !item.is(State::Checked))
            }
            Role::Radio | Role::MenuItemRadio => (State::Checked, true),
            Role::Tab | Role::Row | Role::TreeItem | Role::ListItem if !item.popup => (State::Selected, true),
            Role::Textbox => (State::Focused, true),
            _ => return Ok(Goal::Open),
        };
        let goal = Goal::State { id: item.id, state, present, kind: ReadbackKind::Usual };
        Ok(goal.noting(Notes { held_before: item.is(state) == present, ..Notes::default() }))
    }

    pub(super) async fn hover(&mut self, aim: Aim) -> Result<Goal> {
        let (point, _) = self.point_at(aim).await?;
        self.send(&[Input::Move(point)]).await?;
        Ok(Goal::Open)
    }

    /// Finding the target has already scrolled to it, unless it is a spreadsheet's cell.
    pub(super) async fn reveal(&mut self, id: u64) -> Result<Goal> {
        let item = self.item(id)?;
        match item.cell_range() {
            Some(range) if !item.on_screen() => self.select_cells(id, range).await,
            _ => {
                if !item.on_screen() && !self.perform(id, Primitive::Reveal).await? {
                    self.require_pointer(Some(id))?;
                }
                self.log.count_steps_as_action();
                Ok(Goal::OnScreen { id })
            }
        }
    }

    pub(super) async fn scroll(&mut self, aim: Aim, direction: Direction, pages: f64) -> Result<Goal> {
        let pane_of = |item: &Item| match item.derived.visible {
            Some(own) if item.scrolls || item.is(State::Multiline) => own,
            _ => item.derived.pane,
        };
        let inside = match aim.id {
            Some(id) => Some(self.item(id)?),
            None => {
                let has_more = |item: &&Item| {
                    !item.closed
                        && (!item.on_screen() || item.has_unread() || item.sheet || item.is(State::Multiline))
                };
                self.now.items.iter().filter(has_more).max_by_key(|item| (item.popup, pane_of(item).area()))
            }
        };
        let pane = inside.map_or(self.now.window.bounds, pane_of);
        // A little less than the pane, so that no line passes unseen.
        let lengths = 0.9 * pages;
        let inside = inside.map(|item| item.id);
        if let Some(id) = inside.filter(|&id| self.in_background || !self.can_point_at(id))
            && self.perform(id, Primitive::Scroll(direction, lengths)).await?
        {
            self.come_to_rest().await?;
            return Ok(Goal::Open);
        }
        let page =
            if matches!(direction, Direction::Up | Direction::Down) { pane.height } else { pane.width };
        let pixels = (f64::from(page) * lengths) as i32;
        self.require_pointer(inside.filter(|_| aim.point.is_none()))?;
        let point =
            aim.point.filter(|_| !self.engine.policy().read_only).unwrap_or_else(|| self.wheel_point(pane));
        self.send(&[Input::Move(point), Input::Wheel { direction, pixels, pane }]).await?;
        self.come_to_rest().await?;
        Ok(Goal::Open)
    }

    /// A column of the pane that is free of sliders, combo boxes and inner panes, which would take the
    /// wheel for themselves as they pass under the pointer.
    pub fn wheel_point(&self, pane: Rect) -> Point {
        let takes_wheel = |item: &&Item| {
            let is_inner =
                item.derived.pane == pane && item.bounds.is_some_and(|own| own.area() < pane.area() * 3 / 4);
            let turns = matches!(item.role, Role::Slider | Role::SpinButton | Role::Combobox | Role::Tab);
            is_inner && (turns || item.scrolls || item.is(State::Multiline))
        };
        let greedy: Vec<_> =
            self.now.items.iter().filter(takes_wheel).filter_map(|item| item.bounds).collect();
        let centre = pane.centre();
        let mut columns = [centre.x, pane.x + pane.width / 8, pane.x + 3, pane.right() - 20].into_iter();
        let free = columns.find(|x| greedy.iter().all(|bounds| !(bounds.x..bounds.right()).contains(x)));
        Point { x: free.unwrap_or(pane.right() - 4), y: centre.y }
    }

    pub(super) async fn drag(&mut self, aim: Aim, to: &Target, modifiers: &Chord) -> Result<Goal> {
        if let Some(moved) = self.move_onto(aim, to).await? {
            return Ok(moved);
        }
        self.require_pointer(None)?;
        let (from, _) = self.point_at(Aim { id: aim.id.map(|id| self.grip(id)), ..aim }).await?;
        let to = match to {
            Target::Point(point) => {
                let point = on_screen(&self.now, *point)?;
                self.check_exposed(point).await?;
                self.guard(|engine, request, now| {
                    engine.check_approved(request, now, now.hit(point).unwrap_or(0))
                })?;
                point
            }
            _ => self.drop_site(to).await?,
        };
        let from = self.apart(from, None).await?;
        let press = [Input::Move(from)]
            .into_iter()
            .chain(presses(modifiers))
            .chain([Input::Button(Button::Left, true)]);
        self.send(&press.collect::<Vec<_>>()).await?;
        // For no window in particular, since the drag's own icon now lies under the pointer.
        let platform = &self.engine.platform;
        let moved = async {
            for point in drag_path(from, to) {
                platform.input(None, &[Input::Move(point)]).await?;
                self.quiet().await;
                self.engine.check_person(&self.lease)?;
            }
            Result::Ok(())
        };
        let moved = moved.await;
        let drop = [Input::Move(if moved.is_ok() { to } else { from }), Input::Button(Button::Left, false)];
        platform.input(None, &drop.into_iter().chain(releases(modifiers)).collect::<Vec<_>>()).await?;
        moved.map_err(|error| Error {
            message: format!("{}; the drag was let go where it began", error.message),
            ..error
        })?;
        Ok(Goal::Open)
    }

    /// A file manager takes a drag from any other cell of a row than its first as a selection.
    fn grip(&self, id: u64) -> u64 {
        let mut parts = self.now.position(id).into_iter().flat_map(|at| self.now.children(at));
        let first =
            parts.find(|&at| self.now.items[at].derived.folded && !self.now.items[at].name.is_empty());
        first.map(|at| &self.now.items[at]).filter(|cell| cell.on_screen()).map_or(id, |cell| cell.id)
    }

    async fn drop_site(&mut self, to: &Target) -> Result<Point> {
        let within = self.now.scope.reference.clone();
        let resolved = self.engine.resolve_target(Some(to), Some(&within)).await?;
        let mut snapshot = self.engine.snapshot(&resolved.window, self.now.reach).await?;
        let at = self.engine.locate(&resolved, &mut snapshot, to, Intent::Point).await?;
        self.guard(|engine, request, _| engine.check_approved(request, &snapshot, at))?;
        let site = &snapshot.items[at];
        if site.unplaced || resolved.window.no_place.is_some() {
            return Err(Code::Unsupported.because(format!("nothing says where {} is", site.caption())));
        }
        match site.derived.visible.map(Rect::centre) {
            Some(point) if self.engine.platform.is_exposed(&resolved.window, point).await? => Ok(point),
            _ => Err(Code::NotActionable
                .because(format!("{} is out of view or covered", site.caption()))
                .next("bring both ends of the drag into view")),
        }
    }
}
