//! Wayland, where each compositor allows other things. Whatever it offers is used, and nothing is guessed.
//!
//! Sway treats X11 windows like its own. Elsewhere they are left to XWayland, which knows their places.

mod capabilities;
mod devices;
mod idle;
mod input;
mod layout;
mod link;
mod person;
mod portal;
mod scene;
mod screencopy;
mod sway;
mod toplevels;
mod xwayland;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::clipboard::Backend;
use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::{
    Activity, Code, Image, Key, Keystroke, Layer, Point, Pointer, Rect, Result, Window, WindowChange,
    WindowImage,
};
use computer_portable::input_lock::InputLock;
use parking_lot::Mutex;

use self::devices::Devices;
use self::idle::{await_idle, await_idle_beside, threads_rest};
use self::link::Link;
use self::person::Person;
use self::portal::Portal;
use self::screencopy::Screencopy;
use self::sway::Sway;
use self::toplevels::Toplevels;
use super::keys::{Fake, keysym};
use super::{Display, WaylandWindows, X11, is_native};

pub const NO_PLACE: &str = "this compositor does not say where its windows are";
const NO_INPUT: &str = "this compositor lets no real input reach a native Wayland window";

pub struct Wayland {
    link: Link,
    x11: Option<X11>,
    sway: Option<Sway>,
    toplevels: Option<Toplevels>,
    devices: Option<Devices>,
    screencopy: Option<Screencopy>,
    portal: Portal,
    person: Arc<Person>,
    input_lock: InputLock,
    /// What would release each key and button that we hold.
    held: Mutex<Vec<Fake>>,
    /// How many the active window may not have handled yet.
    keys_ahead: AtomicUsize,
}

impl Wayland {
    /// `None` if the session has no compositor.
    pub fn connect(activity: &Arc<Activity>) -> Option<Self> {
        let link = Link::connect(activity.clone())?;
        let sway = Sway::offered(&link, activity.clone());
        let lock_file = format!("computer-use-input.{}", link.socket.file_name()?.display());
        Some(Self {
            x11: X11::connect(activity.clone()).ok(),
            toplevels: if sway.is_none() { Toplevels::offered(&link) } else { None },
            sway,
            devices: Devices::offered(&link),
            screencopy: Screencopy::offered(&link),
            portal: Portal::default(),
            person: Person::new(activity.clone()),
            input_lock: InputLock::new(link.socket.with_file_name(lock_file)),
            held: Mutex::default(),
            keys_ahead: AtomicUsize::default(),
            link,
        })
    }

    /// XWayland, where it has windows to itself.
    fn old(&self) -> Option<&X11> {
        self.x11.as_ref().filter(|_| self.sway.is_none())
    }

    /// The same where its XTest works. One that passes it on to the portal holds it until the person has answered,
    /// and it then lands in whatever has the focus.
    fn xtest_for(&self, window: Option<&Window>) -> Option<&X11> {
        self.old_for(window).filter(|_| !xwayland::asks_the_portal())
    }

    fn old_for(&self, window: Option<&Window>) -> Option<&X11> {
        self.old().filter(|_| window.is_some_and(|window| !is_native(window)))
    }
}

#[async_trait]
impl Display for Wayland {
    async fn capabilities(&self) -> Vec<Capability> {
        self.list_capabilities().await
    }

    async fn wayland_windows(&self) -> Option<WaylandWindows> {
        let has_input = self.devices.is_some() || self.portal.offers_input().await;
        let (are_listed, is_asking) = (self.lists_windows(), self.portal.is_asking());
        Some(WaylandWindows { are_listed, no_input: (!has_input).then_some(NO_INPUT), is_asking })
    }

    fn monitors(&self) -> Result<Vec<Rect>> {
        let areas: Vec<_> = self.link.outputs().iter().map(|output| output.area).collect();
        let none = || Code::RuntimeUnavailable.because("the compositor tells of no monitor");
        if areas.is_empty() { self.x11.as_ref().ok_or_else(none)?.monitors() } else { Ok(areas) }
    }

    fn is_locked(&self) -> bool {
        self.is_under_a_locker()
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        self.listed().await
    }

    fn popups(&self, window: &Window) -> Result<Vec<Rect>> {
        self.x11.as_ref().filter(|_| !is_native(window)).map_or(Ok(vec![]), |x11| x11.popups(window))
    }

    fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        match self.old_for(Some(window)) {
            Some(x11) => x11.is_exposed(window, point),
            None => Ok(self.owner_at(point)?.as_ref() == Some(&window.key)),
        }
    }

    fn window_at(&self, point: Point) -> Result<Option<Key>> {
        self.owner_at(point)
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        match (self.old_for(Some(window)), &self.sway, &self.toplevels) {
            (Some(x11), ..) => x11.change_window(window, change).await,
            (_, Some(sway), _) => {
                sway.change(window, change)?;
                // Until the application has answered, sway reports the size that it was asked to take.
                if matches!(change, WindowChange::Move(_) | WindowChange::Maximize | WindowChange::Restore) {
                    await_idle(window.pid).await;
                }
                Ok(())
            }
            (.., Some(toplevels)) => toplevels.change(&self.link, window, change),
            _ if matches!(change, WindowChange::Activate) => Err(Code::Unsupported
                .because("the window is not active, and this compositor lets no other program activate it")
                .next("press alt+tab or click on it, with within=desktop")),
            _ => Err(Code::Unsupported
                .because("this compositor lets no other program move or close its windows")
                .next("use the window's own controls or keys")),
        }
    }

    fn watch_person(&self) {
        self.person.watch(&self.link);
    }

    fn pointer(&self) -> Result<Option<Pointer>> {
        Ok(None)
    }

    async fn permit_input(&self, window: Option<&Window>) -> Result<()> {
        let takes_none = window.is_some_and(|window| window.no_input.is_some());
        if takes_none || self.devices.is_some() || self.xtest_for(window).is_some() {
            return Ok(());
        }
        self.portal.grant().await?.require_devices()
    }

    fn can_type(&self, window: Option<&Window>, text: &str) -> bool {
        let layout = self.link.told.lock().layout.clone();
        let is_given =
            |each| layout.as_ref().is_some_and(|own| own.gives(keysym(Keystroke::Character(each))));
        self.devices.is_some() || self.xtest_for(window).is_some() || text.chars().all(is_given)
    }

    async fn begin_input(&self) -> Result<bool> {
        if !self.input_lock.take()? {
            return Ok(false);
        }
        self.release_input().await;
        Ok(true)
    }

    async fn input(&self, window: Option<&Window>, popups: &[Rect], fakes: &[Fake]) -> Result<()> {
        match self.xtest_for(window) {
            Some(x11) => x11.input(window, popups, fakes).await,
            None => self.send_input(window, popups, fakes).await,
        }
    }

    async fn release_input(&self) {
        self.let_go().await;
        if let Some(x11) = self.old() {
            x11.release_input().await;
        }
    }

    fn end_input(&self) {
        self.keys_ahead.store(0, Ordering::Relaxed);
        self.input_lock.give_up();
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        match &self.screencopy {
            Some(screencopy) => screencopy.capture(&self.link, area).await,
            None => self.portal.capture(area, &self.link.outputs()).await,
        }
    }

    async fn capture_window(&self, window: &Window, popups: &[Rect]) -> Result<WindowImage> {
        match self.x11.as_ref().filter(|_| !is_native(window)) {
            Some(x11) => x11.capture_window(window, popups).await,
            None => self.capture_native(window, popups).await,
        }
    }

    fn layers(&self) -> Result<Vec<Layer>> {
        self.list_layers()
    }

    /// A compositor may hide a window without our knowing, and it is then not drawn.
    fn repainted(&self, _: &Window) -> Option<Vec<Rect>> {
        None
    }

    fn clipboard_backend(&self) -> (Backend, &'static str) {
        let is_native = self.link.offers("ext_data_control_manager_v1")
            || self.link.offers("zwlr_data_control_manager_v1");
        if is_native { (Backend::DataControl, "data-control") } else { (Backend::X11, "XWayland") }
    }

    /// The compositor first asks, through XWayland, the holder what it offers.
    async fn await_clipboard(&self, holder: u32) {
        let others_rest = || threads_rest(holder) && self.old().is_none_or(|x11| x11.sync().is_ok());
        await_idle_beside(self.link.pid, others_rest).await;
        // Mutter may have gone to sleep with its question unsent, or the answer unread.
        for _ in self.old().iter().flat_map(|_| 0..2) {
            _ = self.link.sync().await;
            await_idle_beside(self.link.pid, others_rest).await;
        }
    }

    fn announce_bus(&self, address: &str) {
        self.x11.as_ref().inspect(|x11| x11.announce_bus(address));
    }
}
