//! The user's policy: which applications exist for the caller, and which controls need a yes first.

use std::sync::Arc;

use super::Engine;
use crate::apps::is_called;
use crate::choosing::{difference, pressed_with};
use crate::names::{fits, is_named, normalise};
use crate::tree::snapshot::{Item, Snapshot};
use crate::wire::{Act, Binding, Policy, Target};
use crate::{App, Code, Error, Keystroke, NamedKey, Point, Result, Role, State, Window};

/// The relay's questions are for the person alone, whichever server an agent is using.
const RELAY_TITLE: &str = "Remote use of this computer";

impl Policy {
    pub(super) fn limits_apps(&self) -> bool {
        !(self.allow_apps.is_empty() && self.deny_apps.is_empty())
    }

    fn allows(&self, is_meant: impl Fn(&String) -> bool) -> bool {
        !self.deny_apps.iter().any(&is_meant)
            && (self.allow_apps.is_empty() || self.allow_apps.iter().any(is_meant))
    }

    pub(super) fn allows_app(&self, app: &App) -> bool {
        self.allows(|pattern| app.names().any(|name| is_called(name, pattern)))
    }

    pub(super) fn guards(&self, name: &str) -> bool {
        let mut patterns = self.confirm.iter().map(|pattern| normalise(pattern));
        patterns.any(|pattern| is_named(name, &pattern) || fits(&pattern, &normalise(name)))
    }
}

pub fn denied(what: &str) -> Error {
    Code::PolicyDenied.because(format!("{what} is not among the allowed applications"))
}

pub fn cannot_be_kept(unknown: &Error) -> Error {
    let message = format!("{}, so the policy could not be kept on the whole screen", unknown.message);
    Code::PolicyDenied.because(message).next("pass a window as within")
}

impl Engine {
    pub(super) fn policy(&self) -> Arc<Policy> {
        self.policy.lock().clone()
    }

    /// A window also goes by the names under which its application is installed.
    fn belongs_to(&self, window: &Window, pattern: &str) -> bool {
        let installed = self.installed.get_or_init(|| self.platform.apps());
        let names = installed.iter().filter(|app| app.owns(window)).flat_map(App::names).map(String::as_str);
        is_called(&window.app, pattern)
            || window.app_names().chain(names).any(|name| is_called(name, pattern))
    }

    pub(super) fn allows(&self, window: &Window) -> bool {
        window.title != RELAY_TITLE && self.policy().allows(|pattern| self.belongs_to(window, pattern))
    }

    pub(super) async fn check_unlocked(&self) -> Result<()> {
        if self.policy().shared { self.platform.check_unlocked().await } else { Ok(()) }
    }

    /// What belongs to no window, such as a panel, is denied wherever only some applications are allowed.
    pub(super) async fn check_point(&self, point: Point) -> Result<Option<Window>> {
        let windows = self.platform.windows().await?;
        let key = match self.platform.window_at(point).await {
            Err(unknown) if unknown.code == Code::Unsupported => {
                let is_guarded = !self.policy().confirm.is_empty() || self.policy().limits_apps();
                let is_free = !is_guarded && windows.iter().all(|window| self.allows(window));
                return if is_free { Ok(None) } else { Err(cannot_be_kept(&unknown)) };
            }
            key => key?,
        };
        let window = windows.into_iter().find(|window| Some(&window.key) == key.as_ref());
        self.check_allowed(window, "what lies at that point")
    }

    pub(super) async fn check_focus(&self) -> Result<Option<Window>> {
        let active = self.platform.windows().await?.into_iter().find(|window| window.active);
        // Where windows have no places, those with no tree are not listed either.
        if active.is_none() && self.policy().limits_apps() {
            self.platform.layers().await.map_err(|unknown| cannot_be_kept(&unknown))?;
        }
        self.check_allowed(active, "what has the focus")
    }

    pub(super) async fn knows_places(&self) -> bool {
        !self.platform.window_at(Point::default()).await.is_err_and(|error| error.code == Code::Unsupported)
    }

    fn check_allowed(&self, window: Option<Window>, what: &str) -> Result<Option<Window>> {
        match window.as_ref().map_or(self.policy().allow_apps.is_empty(), |window| self.allows(window)) {
            true => Ok(window),
            false => Err(denied(what)),
        }
    }

    pub(super) fn check_secrets(&self, request: &Act, window: Option<&Window>) -> Result<()> {
        for Binding { name, places, learnt } in &request.secrets {
            let is_there = |window: &Window, place: &String| match learnt {
                true => window.app == *place,
                false => self.belongs_to(window, place),
            };
            if !places.iter().any(|place| place == "*" || window.is_some_and(|own| is_there(own, place))) {
                let message = match learnt {
                    true => format!("nothing says which application would get the secret {name}"),
                    false => format!("the secret {name} may be typed only in {}", places.join(", ")),
                };
                let place =
                    window.filter(|own| *learnt && !own.app.is_empty()).map(|own| own.app.as_str().into());
                return Err(Error { place, ..Code::PolicyDenied.because(message) });
            }
        }
        Ok(())
    }

    /// Refuses with a question, unless the person has said yes to this very control.
    pub(super) fn check_approved(&self, request: &Act, snapshot: &Snapshot, at: usize) -> Result<()> {
        let policy = self.policy();
        let mut guarded = pressed_with(snapshot, at).filter(|&own| policy.guards(&snapshot.items[own].name));
        guarded.try_for_each(|own| self.check_one_approved(request, snapshot, own))
    }

    fn check_one_approved(&self, request: &Act, snapshot: &Snapshot, at: usize) -> Result<()> {
        let element = self.export(snapshot, at);
        let is_this = |approved: &Target| match approved {
            Target::Ref { reference, shown } => {
                element.reference.as_deref().unwrap_or_default() == reference
                    && difference(snapshot, at, shown).is_none()
            }
            _ => false,
        };
        if request.approved.iter().any(is_this) {
            return Ok(());
        }
        let message = format!("{} needs the person's yes", snapshot.items[at].caption());
        let error = Code::PolicyDenied.because(message).next("send what is left in a call of its own");
        Err(Error { question: Some(self.mention(&snapshot.window).into()), ..error.among(vec![element]) })
    }

    /// Enter and the space bar press what has the focus, and Enter elsewhere presses the default button.
    pub(super) fn check_keys(&self, request: &Act, snapshot: &Snapshot, keys: &[Keystroke]) -> Result<()> {
        let enters = keys.contains(&NamedKey::Enter.into());
        if !enters && !keys.contains(&Keystroke::Character(' ')) {
            return Ok(());
        }
        let focused = snapshot.focused();
        let keeps_enter = |item: &Item| item.is(State::Multiline) || item.role == Role::Button;
        let falls_through = enters && !focused.is_some_and(|at| keeps_enter(&snapshot.items[at]));
        let default = snapshot.items.iter().position(|item| falls_through && item.is_default);
        // In a list of suggestions, a space is typed.
        let is_pressed = |item: &Item| item.popup && (enters || item.role.is_menu_item());
        let marked = |state| snapshot.items.iter().rposition(|item| is_pressed(item) && item.is(state));
        let highlighted = [marked(State::Selected), marked(State::Focused)];
        // Some toolkits do not tell which item of an open menu is highlighted.
        let untold = snapshot.descendants(0).filter(|&at| {
            let item = &snapshot.items[at];
            highlighted == [None, None] && item.popup && !item.closed && item.role.is_menu_item()
        });
        let mut pressed = [focused, default].into_iter().chain(highlighted).flatten().chain(untold);
        pressed.try_for_each(|at| self.check_approved(request, snapshot, at))
    }

    /// Text that no field takes may move the focus, and then press whatever has it.
    pub(super) fn check_loose_text(&self, request: &Act, snapshot: &Snapshot, text: &str) -> Result<()> {
        if text.contains('\t') && text.contains([' ', '\n']) {
            let mut shown = snapshot.descendants(0).filter(|&at| snapshot.items[at].role.is_control());
            return shown.try_for_each(|at| self.check_approved(request, snapshot, at));
        }
        let keys = [(' ', Keystroke::Character(' ')), ('\n', NamedKey::Enter.into())];
        let keys: Vec<_> =
            keys.into_iter().filter(|(own, _)| text.contains(*own)).map(|(_, key)| key).collect();
        self.check_keys(request, snapshot, &keys)
    }
}
