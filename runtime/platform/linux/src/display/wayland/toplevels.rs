//! The window list that other wlroots compositors share. It names and manages windows, and gives no places.

use computer_core::{Code, Event, Key, Result, Window, WindowChange};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, event_created_child};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_handle_v1::{
    self as handle, State, ZwlrForeignToplevelHandleV1,
};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_manager_v1::{
    self as manager, ZwlrForeignToplevelManagerV1,
};

use super::NO_PLACE;
use super::link::{Link, Listener, on_event};

pub struct Toplevel {
    handle: ZwlrForeignToplevelHandleV1,
    window: Window,
}

pub struct Toplevels(());

impl Toplevels {
    pub fn offered(link: &Link) -> Option<Self> {
        link.bind::<ZwlrForeignToplevelManagerV1>(1..=3).map(|_| Self(()))
    }

    /// In the order in which they opened.
    pub fn windows(&self, link: &Link) -> Vec<Window> {
        link.told.lock().toplevels.iter().map(|toplevel| toplevel.window.clone()).collect()
    }

    pub fn change(&self, link: &Link, window: &Window, change: WindowChange) -> Result<()> {
        let told = link.told.lock();
        let found = told.toplevels.iter().find(|toplevel| toplevel.window.key == window.key);
        let handle = &found.ok_or_else(|| Code::WindowNotFound.because("the window closed"))?.handle;
        match change {
            WindowChange::Move(_) => return Err(Code::Unsupported.because(NO_PLACE)),
            WindowChange::Close => handle.close(),
            WindowChange::Minimize => handle.set_minimized(),
            WindowChange::Maximize => handle.set_maximized(),
            WindowChange::Restore => handle.unset_maximized(),
            WindowChange::Activate => {}
        }
        if let Some(seat) = &link.seat
            && !matches!(change, WindowChange::Close | WindowChange::Minimize)
        {
            handle.unset_minimized();
            handle.activate(seat);
        }
        link.flush()
    }
}

impl Dispatch<ZwlrForeignToplevelManagerV1, ()> for Listener {
    fn event(
        listener: &mut Self,
        _: &ZwlrForeignToplevelManagerV1,
        event: manager::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let manager::Event::Toplevel { toplevel: handle } = event {
            let mut told = listener.told.lock();
            // The protocol's own numbers are used again.
            told.toplevels_seen += 1;
            let key = Key::from(format!("toplevel {}", told.toplevels_seen));
            let window = Window { key, no_place: Some(NO_PLACE), ..Window::default() };
            told.toplevels.push(Toplevel { handle, window });
        }
    }

    event_created_child!(Listener, ZwlrForeignToplevelManagerV1, [
        manager::EVT_TOPLEVEL_OPCODE => (ZwlrForeignToplevelHandleV1, ()),
    ]);
}

on_event!(ZwlrForeignToplevelHandleV1, (), |listener, own, event, _, _| {
    let all = &mut listener.told.lock().toplevels;
    let position =
        |handle: &ZwlrForeignToplevelHandleV1| all.iter().position(|each| each.handle.id() == handle.id());
    let Some(at) = position(own) else { return };
    match event {
        handle::Event::Title { title } => all[at].window.title = title,
        handle::Event::AppId { app_id } => all[at].window.app = app_id,
        handle::Event::Parent { parent } => {
            all[at].window.owner = parent.and_then(|parent| Some(all[position(&parent)?].window.key.clone()))
        }
        handle::Event::State { state } => {
            let is = |wanted: State| state.as_chunks().0.contains(&u32::from(wanted).to_ne_bytes());
            let window = &mut all[at].window;
            (window.active, window.minimized) = (is(State::Activated), is(State::Minimized));
            window.maximized = is(State::Maximized);
        }
        handle::Event::Closed => all.remove(at).handle.destroy(),
        _ => {}
    }
    listener.activity.report(Event::Windows);
});
