//! Setting a control's value, whatever kind of control it is.

use std::time::Duration;

use super::Aim;
use super::commit::Blur;
use crate::choosing::Intent;
use crate::engine::backoff::STEP;
use crate::engine::context::ActionContext;
use crate::engine::goal::{Goal, Notes};
use crate::keys::parse_modifiers;
use crate::names::{is_named, normalise};
use crate::tree::snapshot::{CELL_SEPARATOR, Item};
use crate::wire::{Button, Commit, Pattern, Readback, ReadbackKind, Step, Target};
use crate::{Code, Primitive, Reach, Result, Role, State};

const OPTIONS_SHOWN: usize = 30;

impl ActionContext<'_> {
    pub(super) async fn set_value(&mut self, id: u64, value: &str) -> Result<Goal> {
        let item = self.item(id)?;
        match item.role {
            _ if item.cell_range().is_some() => self.fill_cells(&item.clone(), value).await,
            Role::Slider | Role::SpinButton if item.limits.is_some() => self.set_number(id, value).await,
            _ if item.takes_text() => self.set_text(id, value).await,
            Role::Table if item.sheet && item.aside => self.fill_table(id, value).await,
            Role::ListItem if item.direct => self.move_to(id, value).await,
            Role::Combobox => self.choose(id, value).await,
            role if role.is_collection() && value.trim().contains('\n') => self.choose_several(id, value).await,
            role if role.is_collection() || role == Role::TabList => self.choose(id, value).await,
            role if role.is_checkable() => self.set_switch(id, value).await,
            _ if self.now.is_blank() => Err(Code::Unsupported
                .because("a value cannot be replaced or read back in a window with no accessibility tree")
                .next("select the old text with clicks or keys, then type")),
            Role::Cell => Err(Code::NotActionable
                .because(format!("{} is not in a spreadsheet, and so cannot be set directly", item.caption()))
                .next("double-click it for its editor, or click it and type with paste=true and tabs between cells")),
            Role::Text => Err(Code::NotActionable
                .because(format!("{} is no field", item.caption()))
                .next("if it can be edited in place, click it, then type with no target")),
            _ => Err(Code::NotActionable
                .because(format!("{} has no value to set", item.caption()))
                .next("click it instead")),
        }
    }

    /// If typing brings up an option of exactly that label, it is picked.
    async fn set_text(&mut self, id: u64, value: &str) -> Result<Goal> {
        let field = self.item(id)?.clone();
        if field.needs_enter {
            return self.set_mirror(&field, value).await;
        }
        let goal = self.replace_text(id, value).await?;
        if self.in_background || field.is(State::Multiline) {
            return Ok(goal);
        }
        if self.log.has_sent() {
            self.quiet().await;
            self.refresh().await?;
            let is_offered =
                |item: &&Item| item.popup && item.on_screen() && item.role.is_entry() && item.name == value;
            let offered = self.now.items.iter().find(is_offered);
            if let Some(option) = offered.filter(|option| self.guard_control(option.id).is_ok()) {
                return self.press(option.id).await.map(|()| goal);
            }
        }
        let shown = self.now.by_id(id).and_then(|now| now.value.clone());
        if shown.as_deref() != Some(value) {
            return Ok(goal);
        }
        let noted = |goal: Goal, commit| goal.noting(Notes { commit, ..Notes::default() });
        match self.blur(id).await? {
            Blur::NowhereToGo => Ok(noted(goal, Commit::Editing)),
            Blur::Left(text) if text != value && (text.is_empty() || field.value.as_ref() == Some(&text)) => {
                // Enter may still commit it.
                Ok(noted(self.replace_text(id, value).await?, Commit::Dropped))
            }
            _ => Ok(goal),
        }
    }

    /// Enter applies the text, and sends the focus back to the document.
    async fn set_mirror(&mut self, field: &Item, value: &str) -> Result<Goal> {
        self.require_input()?;
        let goal = self.replace_text(field.id, value).await?;
        self.lease.edited = None;
        self.shortcut("enter").await?;
        let held_before = field.value.as_deref() == Some(value);
        Ok(goal.noting(Notes { inferred: true, held_before, ..Notes::default() }))
    }

    async fn set_number(&mut self, id: u64, value: &str) -> Result<Goal> {
        let item = self.item(id)?;
        let (caption, (least, most)) = (item.caption(), item.limits.unwrap_or_default());
        let number =
            value.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
                Code::InvalidArgument
                    .because(format!("{caption} takes a number from {least} to {most}, not {value:?}"))
            })?;
        if item.is(State::Readonly) {
            return Err(Code::NotActionable.because(format!("{caption} is read-only")));
        }
        if !self.perform(id, Primitive::SetNumber(number)).await? {
            return Err(Code::Unsupported
                .because(format!("{caption} refuses a number"))
                .next("use the arrow keys on it"));
        }
        Ok(Goal::Number { id, wanted: number })
    }

    async fn set_switch(&mut self, id: u64, value: &str) -> Result<Goal> {
        // An application may bring a menu's ticks up to date only as it opens.
        if self.item(id)?.closed && !self.is_kept_in_background() {
            self.require_input()?;
        }
        let (item, state) = (self.item(id)?, State::Checked);
        let wanted = match value.trim().to_lowercase().as_str() {
            "true" | "checked" | "on" | "yes" | "1" => true,
            "false" | "unchecked" | "off" | "no" | "0" => false,
            _ => {
                return Err(Code::InvalidArgument
                    .because(format!("{} takes true or false, not {value:?}", item.caption())));
            }
        };
        if !wanted && item.states.is_disjoint(State::Checked | State::Unchecked | State::Mixed) {
            let error = Code::Unsupported.because(format!("{} does not say if it is set", item.caption()));
            return Err(error.next("look at its pixels, and click it if need be"));
        }
        if item.is(state) != wanted || item.is(State::Mixed) {
            if !wanted && matches!(item.role, Role::Radio | Role::MenuItemRadio) {
                return Err(Code::InvalidArgument.because("a radio button is cleared by choosing another"));
            }
            self.check_actionable(self.position(id)?, Intent::Press)?;
            let is_in_a_menu = item.popup && item.role.is_menu_item();
            self.press(id).await?;
            if is_in_a_menu && let Some(found) = self.tick_in_menu(id).await? {
                return Ok(Goal::Read(Readback::of_state(ReadbackKind::Exact, "checked", wanted, found)));
            }
        } else if item.popup && self.before_menus.is_some() {
            let held = Goal::state(id, state, wanted).read_back(self.engine, Some(&self.now), &[]).await;
            self.close_menus().await?;
            return Ok(held.map_or(Goal::Open, Goal::Read));
        }
        Ok(Goal::state(id, state, wanted))
    }

    /// Of a menu that has no items while it is closed, and so is opened again.
    async fn tick_in_menu(&mut self, id: u64) -> Result<Option<bool>> {
        let Some(target @ Target::Query { .. }) = self.request.and_then(|request| request.target.as_ref())
        else {
            return Ok(None);
        };
        let windows = self.resolved.windows.len();
        // The command may have closed the window, or opened another.
        let is_closed = self.until(STEP, |now| !now.has_popup()).await.unwrap_or(false);
        if !(is_closed && self.resolved.windows.len() == windows) {
            return Ok(None);
        }
        let with_menus = self.engine.snapshot(&self.now.window, Reach { rows: false, menus: true }).await;
        if !with_menus.is_ok_and(|all| all.by_id(id).is_none()) {
            return Ok(None);
        }
        let again = self.reach(target, Intent::Press, Duration::ZERO).await.ok();
        let tells = |item: &&Item| !item.states.is_disjoint(State::Checked | State::Unchecked);
        let found = again.and_then(|id| self.now.by_id(id)).filter(tells).map(|item| item.is(State::Checked));
        self.close_menus().await.map(|()| found)
    }

    pub(super) async fn press(&mut self, id: u64) -> Result<()> {
        self.click(Aim { id: Some(id), point: None, named: true }, Button::Left, 1, &vec![]).await.map(drop)
    }

    /// Picks an option of a combo box, or an entry of a list, by its label.
    async fn choose(&mut self, id: u64, label: &str) -> Result<Goal> {
        let holder = self.item(id)?.clone();
        let is_combo = holder.role == Role::Combobox;
        let held_before = is_combo && holder.value.as_deref() == Some(label);
        if held_before && !holder.needs_enter {
            return Ok(Goal::Value { id, wanted: label.into() });
        }
        if is_combo && !holder.is(State::Expanded) {
            self.check_actionable(self.position(id)?, Intent::Press)?;
            let may_choose = self.in_background && !self.engine.policy().guards(label);
            if may_choose && self.perform(id, Primitive::Choose(label.into())).await? {
                return Ok(Goal::Value { id, wanted: label.into() });
            }
            self.open(id).await?;
        }
        let option = self.reach_option(id, label).await?;
        let wanted = self.item(option)?.name.clone();
        // A box that has been given a name may show that in place of its value.
        let is_named = is_combo
            && holder
                .value
                .as_deref()
                .is_some_and(|shown| !shown.is_empty() && self.option(id, shown).is_err());
        self.press(option).await?;
        if is_combo
            && !holder.needs_enter
            && holder.value.as_deref().is_none_or(str::is_empty)
            && let Some(found) = self.choice_in_list(id).await?
        {
            return Ok(Goal::Read(Readback::new(ReadbackKind::Exact, wanted, found)));
        }
        let goal =
            if is_combo { Goal::Value { id, wanted } } else { Goal::state(option, State::Selected, true) };
        Ok(goal.noting(Notes { inferred: holder.needs_enter || is_named, held_before, ..Notes::default() }))
    }

    /// Of a combo box that tells its choice only by the entry that is selected as its list opens.
    async fn choice_in_list(&mut self, id: u64) -> Result<Option<String>> {
        let windows = self.resolved.windows.len();
        // The choice may have closed the window, or opened another.
        let is_closed = self.until_past(STEP, |now| !now.has_popup()).await.unwrap_or(false);
        let is_silent =
            |combo: &Item| combo.value.as_deref().is_none_or(str::is_empty) && !combo.is(State::Disabled);
        if !(is_closed && self.resolved.windows.len() == windows && self.now.by_id(id).is_some_and(is_silent))
        {
            return Ok(None);
        }
        self.open(id).await?;
        let is_chosen = |item: &&Item| item.popup && item.role.is_entry() && item.is(State::Selected);
        let chosen = self.now.items.iter().find(is_chosen).map(|item| item.name.clone());
        self.close_menus().await.map(|()| chosen)
    }

    /// Selects the entries with those labels, one a line, and no others.
    async fn choose_several(&mut self, id: u64, labels: &str) -> Result<Goal> {
        let mut labels: Vec<_> = labels.lines().filter(|label| !label.trim().is_empty()).collect();
        labels.sort_unstable();
        labels.dedup();
        self.require_input()?;
        self.engine.extend(&mut self.now, Reach::ROWS).await?;
        labels.iter().try_for_each(|label| self.option(id, label).map(drop))?;
        let (mut wanted, mut modifiers) = (vec![], vec![]);
        for label in labels {
            let option = self.reach_option(id, label).await?;
            wanted.push(self.item(option)?.name.clone());
            self.click(Aim { id: Some(option), point: None, named: true }, Button::Left, 1, &modifiers)
                .await?;
            modifiers = parse_modifiers(&["mod".into()])?;
        }
        wanted.sort();
        Ok(Goal::Selected { id, wanted })
    }

    async fn reach_option(&mut self, holder: u64, label: &str) -> Result<u64> {
        self.engine.extend(&mut self.now, Reach::ROWS).await?;
        if self.option(holder, label).is_err_and(|error| error.code == Code::ElementNotFound) {
            self.realize(holder, Some(label)).await?;
        }
        let pattern =
            Pattern { source: format!("{label:?}"), steps: self.option(holder, label)?, gone: false };
        // A ref that has only just been given out is in no read yet.
        let is_read =
            |reference: &String| self.now.items.iter().any(|item| item.reference.as_ref() == Some(reference));
        if !pattern.steps.iter().flat_map(|step| &step.reference).all(is_read) {
            self.refresh().await?;
        }
        let option = self.reach(&Target::Query { pattern }, Intent::Press, Duration::ZERO).await?;
        self.guard_control(option).map(|()| option)
    }

    /// Steps that lead to the option with that label. The label is never read as a pattern.
    fn option(&self, holder: u64, label: &str) -> Result<Vec<Step>> {
        let (now, at) = (&self.now, self.position(holder)?);
        // Some combo boxes open a list that is no part of them.
        let is_loose = now.items[at].role == Role::Combobox && now.descendants(at).is_empty();
        let is_option = |item: &&Item| {
            (item.role.is_entry() || item.role == Role::Tab)
                && !item.name.is_empty()
                && (item.popup || !is_loose)
        };
        let options: Vec<_> =
            now.items[now.descendants(if is_loose { 0 } else { at })].iter().filter(is_option).collect();
        let (wanted, caption) = (normalise(label), now.items[at].caption());
        let mut alike: Vec<_> = options.iter().filter(|option| is_named(&option.name, &wanted)).collect();
        if alike.is_empty() {
            // An option may have a second line below its label.
            let first_line = |option: &Item| option.name.split(CELL_SEPARATOR).next().map(normalise);
            alike.extend(options.iter().filter(|option| first_line(option).as_ref() == Some(&wanted)));
        }
        let exact: Vec<_> = alike.iter().filter(|option| option.name == label).collect();
        // "A", "a" and "A*" are one name to a pattern.
        if let ([option], 2..) = (&exact[..], alike.len()) {
            let reference = now.position(option.id).and_then(|at| self.engine.export(now, at).reference);
            return Ok(vec![Step { reference, name: Some(label.into()), ..Step::default() }]);
        }
        if alike.len() > 1 {
            let message = format!("{caption} has {} options {label:?}", alike.len());
            return Err(Code::AmbiguousTarget.because(message).among(
                self.engine.export_all(now, alike.iter().filter_map(|option| now.position(option.id))),
            ));
        }
        if let Some(option) = alike.first() {
            let outer = (!is_loose)
                .then(|| Step { reference: self.engine.export(now, at).reference, ..Step::default() });
            let inner = Step {
                role: Some(option.role.to_string()),
                name: Some(option.name.clone()),
                ..Step::default()
            };
            return Ok(outer.into_iter().chain([inner]).collect());
        }
        if options.is_empty() {
            let error = Code::Unsupported.because(format!("{caption} does not name its options"));
            return Err(error.next("expand it, then click an option by its ref"));
        }
        let labels: Vec<_> =
            options.iter().take(OPTIONS_SHOWN).map(|option| format!("{:?}", option.name)).collect();
        let more = if options.len() > labels.len() { " and more" } else { "" };
        let message = format!("{caption} has no option {label:?}; it has {}{more}", labels.join(", "));
        Err(Code::ElementNotFound.because(message).next("pass one of these labels"))
    }
}
