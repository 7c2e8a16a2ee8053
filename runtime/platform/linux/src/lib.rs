//! Linux: AT-SPI for trees, actions and events, and a display for windows, real input and pixels.

#![cfg(target_os = "linux")]

mod actions;
mod apps;
mod aside;
mod bus;
mod clipboard;
mod display;
mod document;
mod events;
mod lock;
mod text;
mod tree;
mod windows;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::*;
use parking_lot::Mutex;

use crate::bus::{Bus, Object};
use crate::clipboard::Clipboard;
use crate::display::{Display, X11};
use crate::lock::ScreenLock;

pub struct Linux {
    activity: Arc<Activity>,
    bus: tokio::sync::Mutex<Option<Arc<Bus>>>,
    display: Mutex<Option<Arc<dyn Display>>>,
    /// How many buses there have been.
    generation: AtomicU64,
    clipboard: Clipboard,
    lock: ScreenLock,
    /// Each window's accessible object, once it has been found.
    frames: Mutex<HashMap<Key, Object>>,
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
            frames: Default::default(),
        }
    }

    fn display(&self) -> Result<Arc<dyn Display>> {
        let mut display = self.display.lock();
        Ok(match &*display {
            Some(display) => display.clone(),
            None => display.insert(Arc::new(X11::connect(self.activity.clone())?)).clone(),
        })
    }

    async fn bus(&self) -> Result<Arc<Bus>> {
        let mut slot = self.bus.lock().await;
        if let Some(bus) = slot.as_ref().filter(|bus| bus.is_alive()) {
            return Ok(bus.clone());
        }
        let bus = Bus::connect(self.activity.clone()).await?;
        // A new bus gives the old one's names to other applications.
        self.frames.lock().clear();
        self.generation.fetch_add(1, Ordering::Relaxed);
        if let Ok(display) = self.display() {
            display.announce_bus(&bus.address);
        }
        Ok(slot.insert(bus).clone())
    }

    async fn read_tree(&self, window: &Window, reach: Reach, may_recall: bool) -> Result<Option<Node>> {
        let bus = self.bus().await?;
        let Some(frame) = self.frame(&bus, window).await? else { return Ok(None) };
        let display = if window.no_input.is_none() { Some(self.display()?) } else { None };
        let popups = match &display {
            Some(display) if window.active => display.popups(window)?,
            _ => vec![],
        };
        // A Wayland compositor may hide a window without our knowing, and it is then not drawn.
        let may_recall = may_recall && !windows::session_is_wayland();
        let repainted = || display.as_ref()?.repainted(window).filter(|_| may_recall);
        tree::read(&bus, &frame, window, &popups, reach, repainted).await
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
        let accessibility = async { self.bus().await?.applications().await };
        let mut input =
            Capability::probed("input", "XTest", self.display().and_then(|display| display.probe_input()));
        if input.available && windows::session_is_wayland() {
            input.detail =
                Some("only to X11 windows; native Wayland windows take accessibility actions alone".into());
        }
        let limit = if windows::session_is_wayland() { "only of X11 windows; " } else { "" };
        let capture = Capability::probed("capture", "X11", self.capture(Rect::new(0, 0, 8, 8)).await)
            .noting(format!("{limit}changes of pixels are polled"));
        vec![
            Capability::probed("windows", "X11", self.display().and_then(|display| display.windows())),
            Capability::probed("accessibility", "AT-SPI", accessibility.await),
            input,
            capture,
            Capability::probed("clipboard", "X11", self.clipboard().await),
        ]
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        self.all_windows().await
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        match window.no_input {
            Some(_) => Err(Code::Unsupported.because("a native Wayland window cannot be managed")),
            None => self.display()?.change_window(window, change),
        }
    }

    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        self.display()?.is_exposed(window, point)
    }

    async fn window_at(&self, point: Point) -> Result<Option<Key>> {
        self.display()?.window_at(point)
    }

    async fn monitors(&self) -> Result<Vec<Rect>> {
        self.display()?.monitors()
    }

    async fn check_unlocked(&self) -> Result<()> {
        let is_locked = self.display().is_ok_and(|display| display.is_locked()) || self.lock.is_on().await;
        if is_locked { Err(screen_is_locked()) } else { Ok(()) }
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
            Ok((bus, object)) => tree::exists(&bus, &object).await,
            Err(_) => false,
        }
    }

    async fn text(&self, key: &Key, thorough: bool) -> Result<Text> {
        let (bus, object) = self.object(key).await?;
        text::read(&bus, &object, thorough).await
    }

    async fn cells(&self, sheet: &Key, range: CellRange, formulas: bool) -> Result<Vec<Cell>> {
        let (bus, sheet) = self.object(sheet).await?;
        tree::sheet::cells(&bus, &sheet, range, formulas).await
    }

    async fn actions(&self, key: &Key) -> Result<Vec<String>> {
        let (bus, object) = self.object(key).await?;
        actions::names(&bus, &object).await
    }

    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Duration> {
        let (bus, object) = self.object(key).await?;
        let lag = actions::lag(bus.toolkit(&object).await?, &primitive);
        match actions::perform(&bus, &object, primitive).await {
            Ok(true) => Ok(lag),
            Ok(false) => Err(Code::Unsupported.because("the element refused")),
            Err(error) => Err(error.sent(Sent::Unknown)),
        }
    }

    fn watch_person(&self) {
        if let Ok(display) = self.display() {
            display.watch_person();
        }
    }

    async fn pointer(&self) -> Result<Pointer> {
        self.display()?.pointer()
    }

    async fn begin_input(&self) -> Result<bool> {
        self.display()?.begin_input().await
    }

    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        if window.is_none() && windows::session_is_wayland() {
            return Err(Code::Unsupported
                .because("real input cannot reach the whole screen on Wayland")
                .next("pass a window as within"));
        }
        let frame = window.and_then(|window| self.frames.lock().get(&window.key).cloned());
        let turns_wheel = inputs.iter().any(|input| matches!(input, Input::Wheel { .. }));
        let is_gtk = match frame.filter(|_| turns_wheel) {
            Some(frame) => self.bus().await?.toolkit(&frame).await?.is_gtk(),
            None => false,
        };
        // GTK scrolls a pane by its size to the power of 2/3; the others by three lines.
        let notch = |pane: i32| if is_gtk { f64::from(pane).powf(2.0 / 3.0) } else { 60.0 };
        self.display()?.input(window, inputs, &notch).await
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
        self.display()?.capture(area)
    }

    async fn capture_window(&self, window: &Window) -> Result<WindowImage> {
        if window.no_input.is_some() {
            let error = Code::Unsupported.because("a native Wayland window cannot be captured");
            return Err(error.next("observe it instead"));
        }
        self.display()?.capture_window(window).await
    }

    async fn layers(&self) -> Result<Vec<Layer>> {
        self.display()?.layers()
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        self.display()?;
        self.clipboard.text().await
    }

    async fn set_clipboard(&self, text: &str) -> Result<()> {
        self.display()?;
        let text = text.to_owned();
        self.clipboard.with(|clipboard| clipboard.set_text(text)).await
    }

    async fn borrow_clipboard(&self) -> Result<()> {
        self.clipboard.keep().await
    }

    async fn return_clipboard(&self) {
        _ = self.clipboard.put_back().await;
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
