//! Native Wayland windows. What the compositor does not say of them is taken from their accessible frames.

use std::time::Duration;

use computer_core::{Code, Rect, Result, Window};
use futures::future::join_all;
use tokio::time::{Instant, sleep, timeout};

use crate::Linux;
use crate::bus::{Bus, Object};
use crate::display::{NO_PLACE, Natives, is_native};
use crate::tree::facts::{Flag, Flags, Kind};
use crate::windows::{Frame, frames};

/// Listing windows must not wait long for a frozen application, and hardly at all once it is known to be.
const LISTING: Duration = Duration::from_millis(500);
const LISTING_AGAIN: Duration = Duration::from_millis(30);
/// How long the focus may be on its way.
const HANDOVER: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(10);
/// Draws the title bars of X11 windows.
const DECORATOR: &str = "mutter-x11-frames";
const PORTALS: [&str; 2] = ["xdg-desktop-portal", "org.freedesktop.impl.portal"];

/// An application's windows when it last answered. Silence must not look as if they had closed.
#[derive(Clone, Default)]
pub struct Sighting {
    app: String,
    pid: u32,
    frames: Vec<Frame>,
    is_silent: bool,
}

impl Linux {
    pub(crate) async fn add_natives(&self, windows: &mut Vec<Window>, natives: &Natives) {
        let is_wanted = |pid: u32| match windows.iter().find(|window| window.pid == pid) {
            Some(window) => is_native(window),
            None => !natives.are_listed || windows.iter().any(|window| window.no_place.is_some()),
        };
        let seen = match self.bus().await {
            Ok(bus) => self.sight(&bus, is_wanted).await.unwrap_or_default(),
            Err(_) => vec![],
        };
        if !natives.are_listed {
            let is_taken = windows.iter().any(|window| window.active)
                || seen.iter().any(|own| !own.is_silent && own.frames.iter().any(is_active));
            for own in seen.iter().filter(|own| own.app != DECORATOR) {
                windows.extend(own.frames.iter().map(|frame| {
                    self.frames.lock().insert(frame.object.key(), frame.object.clone());
                    let (key, title, app) = (frame.object.key(), frame.facts.name.clone(), own.app.clone());
                    let active = is_active(frame) && !(own.is_silent && is_taken);
                    Window { key, title, app, active, no_place: Some(NO_PLACE), ..Window::default() }
                }));
            }
        }
        for at in (0..windows.len()).filter(|&at| is_native(&windows[at])).collect::<Vec<_>>() {
            windows[at].no_input = natives.no_input;
            if let Some((own, frame)) = self.join(&windows[at], &seen) {
                describe(&mut windows[at], own, frame);
            }
        }
        self.find_owners(windows, &seen);
        // The agent must not give the answer that is the person's to give.
        windows
            .retain(|window| !(natives.is_asking && PORTALS.iter().any(|name| window.app.starts_with(name))));
    }

    async fn sight(&self, bus: &Bus, is_wanted: impl Fn(u32) -> bool) -> Result<Vec<Sighting>> {
        let mut applications = bus.applications().await?;
        applications.retain(|(pid, _)| is_wanted(*pid));
        let read = |(pid, root): (u32, Object)| async move {
            let last = self.sightings.lock().get(&root).cloned().unwrap_or_default();
            let both = async { tokio::try_join!(bus.name(&root), frames(bus, &root)) };
            match timeout(if last.is_silent { LISTING_AGAIN } else { LISTING }, both).await {
                Ok(Ok((app, frames))) => (root, Sighting { app, pid, frames, is_silent: false }),
                _ => (root, Sighting { is_silent: true, ..last }),
            }
        };
        let seen = join_all(applications.into_iter().map(read)).await;
        *self.sightings.lock() = seen.iter().cloned().collect();
        Ok(seen.into_iter().map(|(_, sighting)| sighting).collect())
    }

    /// The one frame that has the window's title. Among twins the focus decides, once either has it.
    fn join<'a>(&self, window: &Window, seen: &'a [Sighting]) -> Option<(&'a Sighting, &'a Frame)> {
        let own = seen.iter().filter(|own| window.pid == 0 || own.pid == window.pid);
        let all = own.flat_map(|own| own.frames.iter().map(move |frame| (own, frame)));
        let mut known = self.frames.lock();
        if let Some(object) = known.get(&window.key) {
            return all.into_iter().find(|(_, frame)| frame.object == *object);
        }
        let free: Vec<_> =
            all.filter(|(_, frame)| known.values().all(|taken| *taken != frame.object)).collect();
        let mut fitting: Vec<_> = free.iter().filter(|(_, frame)| frame.facts.name == window.title).collect();
        if fitting.len() > 1 {
            fitting.retain(|(_, frame)| is_active(frame) == window.active);
        }
        // An alert's frame is named for its kind, and a browser's adds to the title.
        if fitting.is_empty() && window.active {
            let is_kin = |frame: &Frame| window.pid != 0 || frame.facts.name.starts_with(&window.title);
            fitting.extend(
                free.iter()
                    .filter(|(_, frame)| is_active(frame) && is_kin(frame) && has_size_of(frame, window)),
            );
        }
        let [&found] = fitting[..] else { return None };
        known.insert(window.key.clone(), found.1.object.clone());
        Some(found)
    }

    /// A dialog belongs to the window that its application opened before it: the latest modal one, else the only one.
    fn find_owners(&self, windows: &mut [Window], seen: &[Sighting]) {
        let known = self.frames.lock();
        for own in seen {
            let position =
                |frame: &Frame| windows.iter().position(|each| known.get(&each.key) == Some(&frame.object));
            let order: Vec<_> = own.frames.iter().filter_map(position).collect();
            for (count, &at) in order.iter().enumerate() {
                let plain: Vec<_> = order.iter().filter(|&&other| !windows[other].dialog).collect();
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
        let (bus, deadline) = (self.bus().await?, Instant::now() + HANDOVER);
        while !Flags::read(&bus, frame).await?.is_some_and(|flags| flags.has(Flag::Active))
            && window.key == frame.key()
        {
            if Instant::now() >= deadline {
                return Err(Code::NotActionable.because("lost the focus"));
            }
            sleep(POLL).await;
        }
        Ok(())
    }
}

fn is_active(frame: &Frame) -> bool {
    frame.facts.has(Flag::Active)
}

/// Its frame may be larger by a shadow.
fn has_size_of(frame: &Frame, window: &Window) -> bool {
    let is_close = |own: i32, other: i32| (-2..=128).contains(&(own - other));
    window.no_place.is_some()
        || (is_close(frame.extents.width, window.bounds.width)
            && is_close(frame.extents.height, window.bounds.height))
}

fn describe(window: &mut Window, own: &Sighting, frame: &Frame) {
    window.pid = own.pid;
    window.modal = frame.facts.has(Flag::Modal);
    window.dialog = frame.facts.kind != Kind::FRAME || window.modal || window.owner.is_some();
    if window.no_place.is_some() {
        window.bounds = Rect { x: 0, y: 0, ..frame.extents };
    }
}
