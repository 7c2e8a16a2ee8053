//! Linux: AT-SPI for trees, actions and events, and a display for windows, real input and pixels.

#![cfg(target_os = "linux")]

mod actions;
mod apps;
mod bus;
mod clipboard;
mod connection;
mod display;
mod document;
mod events;
mod focus;
mod gtk3_actions;
mod lock;
mod office;
mod shell;
mod text;
mod tree;
mod viewers;
mod wayland_windows;
mod windows;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::*;
use computer_portable::calls::refused;
use parking_lot::Mutex;

use crate::bus::{Bus, Object, Toolkit};
use crate::clipboard::Clipboard;
pub use crate::clipboard::holder::hold as hold_clipboard;
pub use crate::display::watch_input;
use crate::display::{Display, bursts, fakes, is_native};
use crate::lock::ScreenLock;
use crate::office::{Office, Part};
use crate::shell::Shell;
use crate::wayland_windows::Sighting;

const CLICK_GAP: Duration = Duration::from_millis(20);

pub struct Linux {
    activity: Arc<Activity>,
    bus: tokio::sync::Mutex<Option<Arc<Bus>>>,
    display: Mutex<Option<Arc<dyn Display>>>,
    /// How many buses there have been.
    generation: AtomicU64,
    clipboard: Clipboard,
    lock: ScreenLock,
    office: Office,
    shell: Shell,
    /// Each window's accessible object, once it has been found.
    frames: Mutex<HashMap<Key, Object>>,
    /// The windows as they were last listed.
    listed: Mutex<Vec<(Key, u32, u32)>>,
    /// By application.
    sightings: Mutex<HashMap<Object, Sighting>>,
}

impl Linux {
    pub fn new(activity: Arc<Activity>) -> Self {
        Self {
            activity,
            bus: Default::default(),
            display: Default::default(),
            generation: Default::default(),
            clipboard: Default::default(),
            lock: Default::default(),
            office: Default::default(),
            shell: Default::default(),
            frames: Default::default(),
            listed: Default::default(),
            sightings: Default::default(),
        }
    }

    fn display(&self) -> Result<Arc<dyn Display>> {
        let mut display = self.display.lock();
        Ok(match &*display {
            Some(display) => display.clone(),
            None => display.insert(display::connect(&self.activity)?).clone(),
        })
    }

    async fn bus(&self) -> Result<Arc<Bus>> {
        let mut slot = self.bus.lock().await;
        if let Some(bus) = slot.as_ref().filter(|bus| bus.is_alive()) {
            return Ok(bus.clone());
        }
        let bus = Bus::connect(self.activity.clone()).await?;
        self.shell.listen().await;
        // A new bus gives the old one's names to other applications.
        self.frames.lock().clear();
        self.generation.fetch_add(1, Ordering::Relaxed);
        if let Ok(display) = self.display() {
            display.announce_bus(&bus.address);
        }
        Ok(slot.insert(bus).clone())
    }

    async fn read_tree(&self, window: &Window, reach: Reach, may_recall: bool) -> Result<Option<Node>> {
        if shell::is_ours(&window.key) {
            return Ok(self.shell.tree(window).await);
        }
        let (bus, display) = (self.bus().await?, self.display()?);
        let Some(frame) = self.frame(&bus, window).await? else { return Ok(None) };
        let popups = if window.active || window.of_desktop { display.popups(window)? } else { vec![] };
        let repainted = || display.repainted(window).filter(|_| may_recall);
        let is_office = bus.toolkit(&frame).await? == Toolkit::LibreOffice;
        let last_cell = if is_office { self.office.last_cell(window).await } else { None };
        let mut tree = tree::read(&bus, &frame, window, &popups, reach, last_cell, repainted).await?;
        if let Some(root) = tree.as_mut().filter(|_| is_native(window) && window.no_place.is_none()) {
            tree::native::doubt_popups(root, &display.monitors()?);
        }
        if let Some(root) = tree.as_mut().filter(|_| is_office) {
            self.office.complete(window, root, reach).await?;
        }
        Ok(tree)
    }

    /// Only its tree tells of a native window's open menus and lists.
    async fn native_popups(&self, window: &Window) -> Vec<Rect> {
        if !is_native(window) || !window.active || window.no_place.is_some() {
            return vec![];
        }
        let mut popups = vec![];
        if let Ok(Some(mut root)) = self.read_tree(window, Reach::SCREEN, false).await {
            root.walk(&mut |node| {
                popups.extend(node.bounds.filter(|_| node.popup && !node.closed && !node.unplaced))
            });
        }
        popups
    }

    /// The same, where they matter to a point: it does not lie in the window's own part of the screen.
    async fn popups_beyond(&self, window: &Window, point: Point) -> Result<Vec<Rect>> {
        Ok(if self.display()?.is_exposed(window, point)? { vec![] } else { self.native_popups(window).await })
    }

    async fn object(&self, key: &Key) -> Result<(Arc<Bus>, Object)> {
        let object =
            Object::from_key(key).ok_or_else(|| Code::Unsupported.because("it is no element of its own"))?;
        Ok((self.bus().await?, object))
    }
}

#[async_trait]
impl Platform for Linux {
    async fn capabilities(&self) -> Vec<Capability> {
        let (mut parts, clipboard) = match self.display() {
            Ok(display) => (display.capabilities().await, display.clipboard_backend().1),
            Err(error) => {
                let lacking = |(part, backend)| Capability::probed::<()>(part, backend, Err(error.clone()));
                ([("windows", "X11"), ("input", "XTest"), ("capture", "X11")].map(lacking).into(), "X11")
            }
        };
        let applications = async { self.bus().await?.applications().await };
        parts.insert(1, Capability::probed("accessibility", "AT-SPI", applications.await));
        parts.insert(4, Capability::probed("clipboard", clipboard, self.clipboard().await));
        parts
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        self.all_windows().await
    }

    async fn desktop_parts(&self) -> Vec<Window> {
        [self.display().map(|display| display.panels()).unwrap_or_default(), self.shell.parts().await]
            .concat()
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        let is_resized = |to: Rect| (to.width, to.height) != (window.bounds.width, window.bounds.height);
        let is_told_late = is_native(window) && matches!(change, WindowChange::Move(to) if is_resized(to));
        let before = if is_told_late { self.own_extents(window).await } else { None };
        self.display()?.change_window(window, change).await?;
        if let Some(before) = before {
            self.await_other_extents(window, before).await;
        }
        Ok(())
    }

    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        Ok(self.display()?.is_exposed(window, point)?
            || self.native_popups(window).await.iter().any(|popup| popup.contains(point)))
    }

    async fn window_at(&self, point: Point) -> Result<Option<Key>> {
        let display = self.display()?;
        let under = display.window_at(point)?;
        if display.wayland_windows().await.is_some()
            && let Some(active) = self.all_windows().await?.into_iter().find(|window| window.active)
            && self.is_exposed(&active, point).await?
        {
            return Ok(Some(active.key));
        }
        Ok(under)
    }

    async fn monitors(&self) -> Result<Vec<Rect>> {
        self.display()?.monitors()
    }

    async fn check_unlocked(&self) -> Result<()> {
        let is_locked = self.display().is_ok_and(|display| display.is_locked()) || self.lock.is_on().await;
        if is_locked { Err(screen_is_locked()) } else { Ok(()) }
    }

    async fn raw_tree(&self, window: &Window) -> Result<Option<RawTree>> {
        let bus = self.bus().await?;
        let Some(frame) = self.frame(&bus, window).await? else { return Ok(None) };
        tree::raw::read(&bus, &frame).await.map(Some)
    }

    fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>> {
        self.read_tree(window, reach, false).await
    }

    async fn mirrored_tree(&self, window: &Window) -> Result<Option<Node>> {
        self.read_tree(window, Reach::SCREEN, true).await
    }

    async fn exists(&self, key: &Key) -> bool {
        match self.object(key).await {
            _ if Part::from_key(key).is_some() => true,
            Ok((bus, object)) => tree::exists(&bus, &object).await,
            Err(_) => false,
        }
    }

    async fn text(&self, key: &Key, thorough: bool) -> Result<Text> {
        if let Some(part) = Part::from_key(key) {
            return self.office.text(&part).await;
        }
        let (bus, object) = self.object(key).await?;
        text::read(&bus, &object, thorough).await
    }

    fn shown_pdf(&self, window: &Window) -> Option<String> {
        viewers::shown_pdf(window)
    }

    async fn markdown(&self, key: &Key) -> Result<Option<String>> {
        match Part::from_key(key) {
            Some(part) => self.office.markdown(&part).await,
            None => Ok(None),
        }
    }

    async fn cells(&self, sheet: &Key, range: CellRange, thorough: bool) -> Result<Vec<Cell>> {
        if let Some(part) = Part::from_key(sheet) {
            return self.office.cells(&part, range).await;
        }
        let (bus, sheet) = self.object(sheet).await?;
        tree::sheet::cells(&bus, &sheet, range, thorough).await
    }

    async fn actions(&self, key: &Key) -> Result<Vec<String>> {
        if Part::from_key(key).is_some() || shell::is_ours(key) {
            return Ok(vec![]);
        }
        let (bus, object) = self.object(key).await?;
        actions::names(&bus, &object).await
    }

    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Performed> {
        if shell::is_ours(key) {
            let is_press = matches!(primitive, Primitive::Press);
            return if is_press {
                self.shell.press(key).await.map(|()| Performed::default())
            } else {
                Err(refused())
            };
        }
        if let Some(part) = Part::from_key(key) {
            return self.office.perform(&part, primitive).await.map(|()| Performed::default());
        }
        let (bus, object) = self.object(key).await?;
        let lag = actions::lag(bus.toolkit(&object).await?, &primitive);
        match actions::perform(&bus, &object, primitive).await {
            Ok(true) => Ok(Performed { lag, may_echo: false }),
            Ok(false) => Err(refused()),
            Err(error) => Err(error.sent(Sent::Unknown)),
        }
    }

    fn watch_person(&self) {
        if let Ok(display) = self.display() {
            display.watch_person();
        }
    }

    fn hold_persons_keys(&self, theirs: &[Window]) -> Option<Hold> {
        self.display().ok()?.hold_persons_keys(theirs)
    }

    fn withhold_focus(&self, window: &Window) -> Option<Hold> {
        self.display().ok()?.withhold_focus(window)
    }

    async fn pointer(&self) -> Result<Option<Pointer>> {
        self.display()?.pointer()
    }

    async fn permit_input(&self, window: Option<&Window>) -> Result<()> {
        self.display()?.permit_input(window).await
    }

    fn can_type(&self, window: Option<&Window>, text: &str) -> bool {
        self.display().map_or(true, |display| display.can_type(window, text))
    }

    async fn begin_input(&self) -> Result<bool> {
        self.display()?.begin_input().await
    }

    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        let frame = window.and_then(|window| self.frames.lock().get(&window.key).cloned());
        let turns_wheel = inputs.iter().any(|input| matches!(input, Input::Wheel { .. }));
        let is_gtk = match frame.as_ref().filter(|_| turns_wheel) {
            Some(frame) => self.bus().await?.toolkit(frame).await?.is_gtk(),
            None => false,
        };
        // GTK scrolls a pane by its size to the power of 2/3; the others by three lines.
        let notch = |pane: i32| if is_gtk { f64::from(pane).powf(2.0 / 3.0) } else { 60.0 };
        let (fakes, mut popups) = (fakes(inputs, notch), vec![]);
        if let Some(window) = window.filter(|window| is_native(window)) {
            if let Some(point) = inputs.iter().find_map(Input::point) {
                popups = self.popups_beyond(window, point).await?;
            }
            if let Some(frame) = frame.filter(|_| fakes.iter().any(|fake| fake.pressed_key().is_some())) {
                self.check_takes_keys(window, &frame).await?;
            }
        } else if let (Some(frame), Some(bus)) = (frame, self.bus.lock().await.as_ref()) {
            popups = bus.peer(frame.bus_name()).inner_menus.lock().clone();
        }
        let (display, mut bursts) = (self.display()?, bursts(&fakes));
        display.input(window, &popups, bursts.next().unwrap_or_default()).await?;
        for burst in bursts {
            tokio::time::sleep(CLICK_GAP).await;
            display.input(window, &popups, burst).await.map_err(|error| error.sent(Sent::Yes))?;
        }
        Ok(())
    }

    async fn release_input(&self) {
        if let Ok(display) = self.display() {
            display.release_input().await;
        }
    }

    async fn end_input(&self) {
        if let Ok(display) = self.display() {
            display.end_input();
        }
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        self.display()?.capture(area).await
    }

    async fn capture_window(&self, window: &Window) -> Result<WindowImage> {
        self.display()?.capture_window(window, &self.native_popups(window).await).await
    }

    async fn layers(&self) -> Result<Vec<Layer>> {
        self.display()?.layers()
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        Clipboard::text(self.display()?.clipboard_backend().0).await
    }

    async fn set_clipboard(&self, text: &str) -> Result<()> {
        let display = self.display()?;
        display.await_clipboard(Clipboard::set_text(display.clipboard_backend().0, text).await?).await;
        Ok(())
    }

    async fn lend_clipboard(&self, clip: Clip<'_>) -> Result<()> {
        let display = self.display()?;
        display.await_clipboard(self.clipboard.lend(display.clipboard_backend().0, clip).await?).await;
        Ok(())
    }

    async fn return_clipboard(&self) {
        if let Some((holder, display)) = self.clipboard.put_back().await.zip(self.display().ok()) {
            display.await_clipboard(holder).await;
        }
    }

    fn apps(&self) -> Vec<App> {
        apps::installed()
    }

    async fn launch(&self, app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
        // Qt looks for the accessibility bus only as it starts.
        self.bus().await?;
        apps::start(app, file)
    }
}
