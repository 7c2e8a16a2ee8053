//! Linux: AT-SPI for trees, actions and events, and a display for windows, real input and pixels.

#![cfg(target_os = "linux")]

mod actions;
mod apps;
mod bus;
mod display;
mod document;
mod events;
mod text;
mod tree;
mod windows;

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::*;
use parking_lot::Mutex;

use crate::bus::{Bus, Object};
use crate::display::{Display, X11};

pub struct Linux {
    activity: Arc<Activity>,
    bus: tokio::sync::Mutex<Option<Arc<Bus>>>,
    display: Mutex<Option<Arc<dyn Display>>>,
    /// Serves what we copied for as long as it lives.
    clipboard: Arc<Mutex<Option<arboard::Clipboard>>>,
    /// Each window's accessible object, once it has been found.
    frames: Mutex<HashMap<Key, Object>>,
}

impl Linux {
    pub fn new(activity: Arc<Activity>) -> Self {
        Self {
            activity,
            bus: Default::default(),
            display: Default::default(),
            clipboard: Default::default(),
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
        if let Ok(display) = self.display() {
            display.announce_bus(&bus.address);
        }
        Ok(slot.insert(bus).clone())
    }

    async fn object(&self, key: &Key) -> Result<(Arc<Bus>, Object)> {
        let object =
            Object::from_key(key).ok_or_else(|| Code::Unsupported.because("it is no element of its own"))?;
        Ok((self.bus().await?, object))
    }

    /// On another thread, since the clipboard's owner may be slow to answer.
    async fn with_clipboard<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut arboard::Clipboard) -> std::result::Result<T, arboard::Error> + Send + 'static,
    ) -> Result<T> {
        self.display()?;
        let slot = self.clipboard.clone();
        let done = tokio::task::spawn_blocking(move || match &mut *slot.lock() {
            Some(clipboard) => job(clipboard),
            empty => job(empty.insert(arboard::Clipboard::new()?)),
        });
        let failure = |why: String| Code::RuntimeUnavailable.because(format!("the clipboard failed: {why}"));
        done.await.map_err(|error| failure(error.to_string()))?.map_err(|error| failure(error.to_string()))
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
        vec![
            Capability::probed("windows", "X11", self.display().and_then(|display| display.windows())),
            Capability::probed("accessibility", "AT-SPI", accessibility.await),
            input,
            Capability::probed("capture", "X11", self.capture(Rect::new(0, 0, 8, 8)).await),
            Capability::probed("clipboard", "X11", self.with_clipboard(|_| Ok(())).await),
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

    async fn screen(&self) -> Result<Rect> {
        self.display()?.screen()
    }

    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>> {
        let bus = self.bus().await?;
        let Some(frame) = self.frame(&bus, window).await? else { return Ok(None) };
        let popups =
            if window.no_input.is_none() && window.active { self.display()?.popups(window)? } else { vec![] };
        tree::read(&bus, &frame, window, &popups, reach).await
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

    async fn perform(&self, key: &Key, primitive: Primitive<'_>) -> Result<()> {
        let (bus, object) = self.object(key).await?;
        match actions::perform(&bus, &object, primitive).await {
            Ok(true) => Ok(()),
            Ok(false) => Err(Code::Unsupported.because("the element refused")),
            Err(error) => Err(error.sent(Sent::Unknown)),
        }
    }

    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        if window.is_none() && windows::session_is_wayland() {
            return Err(Code::Unsupported
                .because("real input cannot reach the whole screen on Wayland")
                .next("pass a window as within"));
        }
        let frame = window.and_then(|window| self.frames.lock().get(&window.key).cloned());
        let is_gtk = match frame {
            Some(frame) => self.bus().await?.toolkit(&frame).await?.is_gtk(),
            None => false,
        };
        // GTK scrolls a pane by its size to the power of 2/3; the others by three lines.
        let notch = |pane: i32| if is_gtk { f64::from(pane).powf(2.0 / 3.0) } else { 60.0 };
        self.display()?.input(inputs, &notch).await
    }

    async fn end_input(&self) {
        if let Ok(display) = self.display() {
            display.end_input().await;
        }
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        self.display()?.capture(area)
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        self.with_clipboard(|clipboard| match clipboard.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Ok(None),
            text => text.map(Some),
        })
        .await
    }

    async fn set_clipboard(&self, text: Option<&str>) -> Result<()> {
        let text = text.unwrap_or_default().to_owned();
        self.with_clipboard(|clipboard| clipboard.set_text(text)).await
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
