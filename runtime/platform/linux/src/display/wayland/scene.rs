//! Which windows there are, and what lies where, from the compositor and XWayland together.

use std::path::{Path, PathBuf};

use computer_core::{Code, Error, Key, Layer, Point, Rect, Result, Window, WindowImage};

use super::sway::{Scene, View};
use super::{NO_PLACE, Wayland};
use crate::display::{Display, is_native};

const LOCKERS: [&str; 4] = ["swaylock", "gtklock", "waylock", "hyprlock"];

/// The socket that a process was told to use. A locker may hide its variables.
fn compositor_of(process: &Path) -> Option<PathBuf> {
    let variables = String::from_utf8_lossy(&std::fs::read(process.join("environ")).ok()?).into_owned();
    let value = |prefix| variables.split('\0').find_map(|variable| variable.strip_prefix(prefix));
    Some(Path::new(value("XDG_RUNTIME_DIR=").unwrap_or_default()).join(value("WAYLAND_DISPLAY=")?))
}

pub fn no_place() -> Error {
    Code::Unsupported.because(NO_PLACE)
}

impl Wayland {
    pub(super) fn lists_windows(&self) -> bool {
        self.sway.is_some() || self.toplevels.is_some()
    }

    pub(super) async fn listed(&self) -> Result<Vec<Window>> {
        let old = match &self.x11 {
            Some(x11) => x11.windows().await.ok(),
            None => None,
        };
        if let Some(sway) = &self.sway {
            // XWayland knows more of its own, and leaves out furniture such as a splash screen.
            let join = |View { window, .. }| {
                let Some(old) = old.as_ref().filter(|_| !is_native(&window)) else { return Some(window) };
                let Window { app, client, owner, dialog, modal, .. } =
                    old.iter().find(|own| own.key == window.key)?.clone();
                Some(Window { app, client, owner, dialog, modal, ..window })
            };
            return Ok(sway.scene()?.views.into_iter().filter_map(join).collect());
        }
        let mut old = old.unwrap_or_default();
        let Some(toplevels) = &self.toplevels else { return Ok(old) };
        self.link.sync().await?;
        let mut own_windows = toplevels.windows(&self.link);
        // The compositor lists the X11 windows too.
        own_windows
            .retain(|own| !old.iter().any(|other| (&other.title, &other.app) == (&own.title, &own.app)));
        if own_windows.iter().any(|window| window.active) {
            old.iter_mut().for_each(|window| window.active = false);
        }
        Ok([old, own_windows].concat())
    }

    fn scene(&self) -> Result<Scene> {
        self.sway.as_ref().ok_or_else(no_place)?.scene()
    }

    /// The menus of X11 windows, which sway does not list, each with its window.
    fn old_popups(&self, scene: &Scene) -> Vec<(Key, Rect)> {
        let windows = scene.views.iter().map(|view| &view.window).filter(|window| window.active);
        let own = |window: &Window| {
            let key = window.key.clone();
            self.popups(window).unwrap_or_default().into_iter().map(move |popup| (key.clone(), popup))
        };
        windows.flat_map(own).collect()
    }

    pub(super) fn owner_at(&self, point: Point) -> Result<Option<Key>> {
        let scene = self.scene()?;
        if !self.monitors()?.iter().any(|monitor| monitor.contains(point)) {
            return Ok(None);
        }
        let popup = self.old_popups(&scene).into_iter().find(|(_, popup)| popup.contains(point));
        Ok(popup.map(|(key, _)| key).or(scene.view_at(point).map(|view| view.window.key.clone())))
    }

    pub(super) fn list_layers(&self) -> Result<Vec<Layer>> {
        let (scene, monitors) = (self.scene()?, self.monitors()?);
        let plain = |area: Rect, owner: Option<Key>| Layer { area, opaque: area, owner };
        let mut layers = vec![plain(Rect::around(&monitors), None)];
        for View { window, frame, .. } in scene.views.iter().filter(|view| view.is_shown()) {
            layers.push(plain(*frame, Some(window.key.clone())));
        }
        // The menus of the active window may lie anywhere on its monitors.
        for View { window, frame, .. } in
            scene.views.iter().filter(|view| view.window.active && is_native(&view.window))
        {
            let own = monitors.iter().filter(|monitor| monitor.intersection(*frame).is_some());
            layers.extend(own.map(|&area| Layer {
                area,
                opaque: Rect::default(),
                owner: Some(window.key.clone()),
            }));
        }
        layers.extend(self.old_popups(&scene).into_iter().map(|(key, popup)| plain(popup, Some(key))));
        Ok(layers)
    }

    /// Only the screen can be copied, so whatever covers the window is blanked.
    pub(super) async fn capture_native(&self, window: &Window, popups: &[Rect]) -> Result<WindowImage> {
        if self.sway.is_none() {
            return Err(no_place().next("observe it, or take a screenshot of the desktop"));
        }
        let (bounds, mut hidden) = (window.bounds, self.covers(window)?);
        let seen = self.capture(popups.iter().fold(bounds, |all, popup| all.union(*popup))).await?;
        // A window may have moved or opened while the picture was taken.
        hidden.extend(self.covers(window)?);
        let mut image = seen.part(bounds).into_part(seen.area);
        hidden.iter().for_each(|&part| image.erase(part));
        popups.iter().for_each(|&popup| image.paste(&seen, popup));
        let covered = !hidden.is_empty() || !bounds.lies_on(&self.monitors()?);
        Ok(WindowImage { image: image.moved(-bounds.x, -bounds.y), covered })
    }

    fn covers(&self, window: &Window) -> Result<Vec<Rect>> {
        let scene = self.scene()?;
        let is_it = |view: &View| view.window.key == window.key && view.is_shown();
        let at = scene.views.iter().position(is_it).ok_or_else(|| {
            Code::NotActionable.because("the window is not on the screen").next("activate it first")
        })?;
        if scene.views[at].window.bounds != window.bounds {
            return Err(Code::NotActionable
                .because("the window is moving")
                .next("take the screenshot again"));
        }
        let foreign = self.old_popups(&scene).into_iter().map(|(_, popup)| popup);
        let above = scene.views[at + 1..].iter().map(|view| view.frame).chain(foreign);
        Ok(above.filter_map(|cover| cover.intersection(window.bounds)).collect())
    }

    /// No protocol says so. A locker is running, and no window has the keyboard.
    pub(super) fn is_under_a_locker(&self) -> bool {
        let has_focus = match (&self.sway, &self.toplevels) {
            (Some(sway), _) => sway.scene().is_ok_and(|scene| scene.has_focus),
            (_, Some(toplevels)) => toplevels.windows(&self.link).iter().any(|window| window.active),
            _ => return false,
        };
        let is_locker = |process: std::fs::DirEntry| {
            std::fs::read_to_string(process.path().join("comm"))
                .is_ok_and(|name| LOCKERS.contains(&name.trim()))
                && compositor_of(&process.path()).is_none_or(|socket| socket == self.link.socket)
        };
        !has_focus && std::fs::read_dir("/proc").into_iter().flatten().flatten().any(is_locker)
    }
}
