//! Native Wayland windows. What the compositor does not say of them is taken from their accessible frames.

use std::time::Duration;

use computer_core::{Rect, Result, Window};
use computer_portable::handover::Handover;
use futures::future::join_all;
use tokio::time::{sleep, timeout};

use crate::Linux;
use crate::bus::{Bus, Object, Toolkit};
use crate::display::{NO_PLACE, WaylandWindows, is_native};
use crate::focus::active_frame;
use crate::tree::facts::Flag;
use crate::windows::{Frame, frames};

/// Listing windows must not wait long for a frozen application, and hardly at all once it is known to be.
const LISTING: Duration = Duration::from_millis(500);
const LISTING_AGAIN: Duration = Duration::from_millis(30);
const RESIZING: Duration = Duration::from_secs(2);
const FRAME: Duration = Duration::from_millis(16);
/// How much larger than its window a frame may be, in pixels.
const SHADOW: i32 = 128;
/// Draws the title bars of X11 windows.
const DECORATOR: &str = "mutter-x11-frames";
const PORTALS: [&str; 2] = ["xdg-desktop-portal", "org.freedesktop.impl.portal"];

/// An application's windows when it last answered. Silence must not look as if they had closed.
#[derive(Clone, Default)]
pub struct Sighting {
    app: String,
    pid: u32,
    is_qt: bool,
    /// In the order in which they were made.
    frames: Vec<Frame>,
    active: Option<Object>,
    is_silent: bool,
}

impl Sighting {
    async fn read(bus: &Bus, root: &Object, last: &Self, is_unlisted: bool) -> Result<Self> {
        let (app, pid, toolkit, all) =
            tokio::try_join!(bus.name(root), bus.pid(root.bus_name()), bus.toolkit(root), frames(bus, root))?;
        let active = active_frame(bus, root, &all, last.active.as_ref(), is_unlisted).await?;
        // Chromium keeps nameless frames for pop-ups that are not open.
        let is_spare = |frame: &Frame| {
            toolkit.is_browser() && frame.facts.name.is_empty() && !frame.facts.kind.is_dialog()
        };
        let frames = all.into_iter().filter(|frame| frame.is_window() && !is_spare(frame)).collect();
        Ok(Self { app, pid, is_qt: toolkit == Toolkit::Qt, frames, active, is_silent: false })
    }

    fn is_active(&self, frame: &Frame) -> bool {
        self.active.as_ref() == Some(&frame.object)
    }

    fn describe(&self, frame: &Frame, window: &mut Window) {
        let is_dialog = frame.facts.kind.is_dialog();
        window.pid = self.pid;
        // Qt does not say which of its dialogs are modal. Taking all to be so keeps us from behind those that are.
        window.modal = frame.facts.has(Flag::Modal) || (self.is_qt && is_dialog);
        window.dialog = is_dialog || window.modal || window.owner.is_some();
        if window.no_place.is_some() {
            window.bounds = Rect { x: 0, y: 0, ..frame.extents };
        }
    }
}

impl Linux {
    pub(crate) async fn own_extents(&self, window: &Window) -> Option<Rect> {
        let bus = self.bus().await.ok()?;
        let frame = self.frame(&bus, window).await.ok()??;
        bus.extents(&frame, bus.toolkit(&frame).await.ok()?).await.ok()?
    }

    /// A compositor gives a window's new size before the application has taken it.
    pub(crate) async fn await_other_extents(&self, window: &Window, before: Rect) {
        let resizing = async {
            while self.own_extents(window).await == Some(before) {
                sleep(FRAME).await;
            }
        };
        _ = timeout(RESIZING, resizing).await;
    }

    pub(crate) async fn add_wayland_windows(&self, windows: &mut Vec<Window>, listing: &WaylandWindows) {
        let is_wanted = |pid: u32| match windows.iter().find(|window| window.pid == pid) {
            Some(window) => is_native(window),
            None => !listing.are_listed || windows.iter().any(|window| window.no_place.is_some()),
        };
        let seen = self.sight(is_wanted, !listing.are_listed).await.unwrap_or_default();
        if !listing.are_listed {
            self.list_frames(windows, &seen);
        }
        for window in windows.iter_mut().filter(|window| is_native(window)) {
            window.no_input = listing.no_input;
            if let Some((own, frame)) = self.join(window, &seen) {
                own.describe(frame, window);
            }
            if let Some(own) = seen.iter().find(|own| own.pid == window.pid && !own.app.is_empty()) {
                window.alias = std::mem::replace(&mut window.app, own.app.clone());
            }
        }
        self.find_owners(windows, &seen);
        // Of their order, only this much is known.
        if windows.iter().any(|window| window.no_place.is_some()) {
            windows.sort_by_key(|window| window.active);
        }
        // The agent must not give the answer that is the person's to give.
        let is_portal = |app: &str| PORTALS.iter().any(|name| app.starts_with(name));
        windows.retain(|window| !(listing.is_asking && window.app_names().any(is_portal)));
    }

    async fn sight(&self, is_wanted: impl Fn(u32) -> bool, is_unlisted: bool) -> Result<Vec<Sighting>> {
        let bus = &*self.bus().await?;
        let read = |(_, root): (u32, Object)| async move {
            let last = self.sightings.lock().get(&root).cloned().unwrap_or_default();
            let limit = if last.is_silent { LISTING_AGAIN } else { LISTING };
            let fresh = timeout(limit, Sighting::read(bus, &root, &last, is_unlisted))
                .await
                .ok()
                .and_then(Result::ok);
            (root, fresh.unwrap_or(Sighting { is_silent: true, ..last }))
        };
        let wanted = bus.applications().await?.into_iter().filter(|(pid, _)| is_wanted(*pid));
        let seen = join_all(wanted.map(read).collect::<Vec<_>>()).await;
        *self.sightings.lock() = seen.iter().cloned().collect();
        Ok(seen.into_iter().map(|(_, sighting)| sighting).collect())
    }

    fn list_frames(&self, windows: &mut Vec<Window>, seen: &[Sighting]) {
        let is_taken = windows.iter().any(|window| window.active)
            || seen.iter().any(|own| !own.is_silent && own.active.is_some());
        for own in seen.iter().filter(|own| own.app != DECORATOR) {
            for frame in &own.frames {
                let (key, title) = (frame.object.key(), frame.facts.name.clone());
                let active = own.is_active(frame) && !(own.is_silent && is_taken);
                self.frames.lock().insert(key.clone(), frame.object.clone());
                windows.push(Window { key, title, active, no_place: Some(NO_PLACE), ..Window::default() });
            }
        }
    }

    /// The one frame that has the window's title. Among twins the focus decides, once either has it.
    fn join<'a>(&self, window: &Window, seen: &'a [Sighting]) -> Option<(&'a Sighting, &'a Frame)> {
        let own = seen.iter().filter(|own| window.pid == 0 || own.pid == window.pid);
        let mut all = own.flat_map(|own| own.frames.iter().map(move |frame| (own, frame)));
        let mut known = self.frames.lock();
        if let Some(object) = known.get(&window.key) {
            return all.find(|(_, frame)| frame.object == *object);
        }
        let free: Vec<_> =
            all.filter(|(_, frame)| known.values().all(|taken| *taken != frame.object)).collect();
        let mut fitting: Vec<_> = free.iter().filter(|(_, frame)| frame.facts.name == window.title).collect();
        if fitting.len() > 1 {
            fitting.retain(|(own, frame)| own.is_active(frame) == window.active);
        }
        // An alert's frame is named for its kind, and a browser's adds to the title.
        if fitting.is_empty() && window.active {
            fitting
                .extend(free.iter().filter(|(own, frame)| own.is_active(frame) && resembles(frame, window)));
        }
        let [&found] = fitting[..] else { return None };
        known.insert(window.key.clone(), found.1.object.clone());
        Some(found)
    }

    /// A dialog belongs to the latest modal one before it, or else to its application's only other window.
    fn find_owners(&self, windows: &mut [Window], seen: &[Sighting]) {
        let known = self.frames.lock();
        for own in seen {
            let position =
                |frame: &Frame| windows.iter().position(|each| known.get(&each.key) == Some(&frame.object));
            let order: Vec<_> = own.frames.iter().filter_map(position).collect();
            let plain: Vec<_> = order.iter().filter(|&&at| !windows[at].dialog).collect();
            for (count, &at) in order.iter().enumerate() {
                let modal = order[..count].iter().rfind(|&&other| windows[other].modal);
                let owner = modal.or(plain.first().copied().filter(|_| plain.len() == 1));
                if windows[at].dialog && windows[at].owner.is_none() {
                    windows[at].owner = owner.map(|&owner| windows[owner].key.clone());
                }
            }
        }
    }

    /// A compositor ends an application that leaves too many keys unread, so a frozen one is sent none. Where no
    /// compositor lists the window, this is also all that tells where keys go.
    pub(crate) async fn check_takes_keys(&self, window: &Window, frame: &Object) -> Result<()> {
        let (bus, root, handover) = (self.bus().await?, frame.application(), Handover::begin());
        let last = self.sightings.lock().get(&root).cloned().unwrap_or_default();
        let is_unlisted = window.key == frame.key();
        while Sighting::read(&bus, &root, &last, is_unlisted).await?.active.as_ref() != Some(frame)
            && is_unlisted
        {
            handover.wait("lost the focus").await?;
        }
        Ok(())
    }
}

fn resembles(frame: &Frame, window: &Window) -> bool {
    let is_close = |own: i32, other: i32| (-2..=SHADOW).contains(&(own - other));
    match window.no_place {
        Some(_) => !window.title.is_empty() && frame.facts.name.starts_with(&window.title),
        None => {
            is_close(frame.extents.width, window.bounds.width)
                && is_close(frame.extents.height, window.bounds.height)
        }
    }
}
