//! Windows: UI Automation for trees, actions and events, and Win32 for windows, real input and pixels.

#![cfg(windows)]
#![allow(unsafe_code, reason = "every call into Windows is")]

mod actions;
mod apps;
mod bus;
mod capture;
mod clipboard;
mod compositor;
mod events;
mod input;
mod lock;
mod person;
mod process;
mod scrolling;
mod shell;
mod text;
mod tree;
pub mod uiaccess;
mod windows;

use std::sync::Arc;

use ::windows::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::*;
use computer_portable::calls::{ask, order, refused, retried};
use computer_portable::input_lock::InputLock;
use computer_portable::windows::stack::{handle, key};
use computer_portable::windows::tree::SCROLLBAR;
use tokio::sync::OnceCell;

use crate::bus::{Bus, Element};
use crate::clipboard::Clipboard;
use crate::process::Rights;

/// How far this code has been tried, for those who ask what works.
const RUN_UNDER_WINE: &str = "has been run only under Wine";
const STAND_IN: &str = "has been run only against a stand-in; what sends no event is polled";

pub struct Windows {
    activity: Arc<Activity>,
    bus: OnceCell<Arc<Bus>>,
    input_lock: InputLock,
    clipboard: Clipboard,
    rights: Rights,
}

fn failed(what: &str) -> impl Fn(windows_core::Error) -> Error {
    move |error| Code::RuntimeUnavailable.because(format!("{what} failed: {error}"))
}

impl Windows {
    pub fn new(activity: Arc<Activity>) -> Self {
        // Or Windows would scale our coordinates and pictures. It fails only if this is already set.
        _ = unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        events::watch_windows(activity.clone());
        Self {
            activity,
            bus: OnceCell::new(),
            input_lock: InputLock::new(input::lock_file()),
            clipboard: Clipboard::default(),
            rights: Rights::own(),
        }
    }

    async fn bus(&self) -> Result<Arc<Bus>> {
        self.bus.get_or_try_init(|| Bus::connect(self.activity.clone())).await.cloned()
    }

    /// Asks about an element of one of the latest reads.
    async fn about<T: Send + 'static>(
        &self,
        key: &Key,
        job: impl FnOnce(&Bus, &Element) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let bus = self.bus().await?;
        let element =
            bus.element(key).ok_or_else(|| Code::Unsupported.because("it is no element of its own"))?;
        ask(move || job(&bus, &element)).await
    }
}

#[async_trait]
impl Platform for Windows {
    async fn capabilities(&self) -> Vec<Capability> {
        let parts = [
            ("windows", "Win32", windows::stack().map(drop), RUN_UNDER_WINE),
            ("accessibility", "UI Automation", self.bus().await.map(drop), STAND_IN),
            ("input", "SendInput", input::pointer().map(drop), RUN_UNDER_WINE),
            ("capture", "GDI", self.capture(Rect::new(0, 0, 8, 8)).await.map(drop), RUN_UNDER_WINE),
            ("clipboard", "Win32", self.clipboard().await.map(drop), RUN_UNDER_WINE),
        ];
        let session = lock::check();
        let probed = |(part, backend, probe, note): (_, _, _, &str)| {
            Capability::probed(part, backend, session.clone().and(probe)).noting(note)
        };
        parts.into_iter().map(probed).collect()
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        let stack = windows::stack()?;
        let windows = stack.windows();
        self.bus.get().inspect(|bus| bus.retain(&[&windows[..], &stack.taskbars()].concat()));
        Ok(windows)
    }

    async fn desktop_parts(&self) -> Vec<Window> {
        windows::stack().map(|stack| stack.taskbars()).unwrap_or_default()
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        self.rights.check(window.pid)?;
        windows::change(window, change)
    }

    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        let is_on_screen = windows::monitors()?.iter().any(|monitor| monitor.contains(point));
        Ok(is_on_screen && self.window_at(point).await?.as_ref() == Some(&window.key))
    }

    async fn window_at(&self, point: Point) -> Result<Option<Key>> {
        let top = windows::top_at(point).await?;
        Ok(windows::stack()?.window_of(top).map(|window| key(window.handle)))
    }

    async fn monitors(&self) -> Result<Vec<Rect>> {
        windows::monitors()
    }

    async fn check_unlocked(&self) -> Result<()> {
        lock::check()
    }

    fn check_uiaccess(&self) -> Result<()> {
        uiaccess::check(self.rights)
    }

    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>> {
        self.rights.check(window.pid)?;
        // Without UI Automation a window can still be used by its pixels, and `capabilities` says why.
        let Some(bus) = self.bus().await.ok().filter(|_| !window.minimized) else { return Ok(None) };
        let (stack, window) = (windows::stack()?, window.clone());
        ask(move || tree::read(&bus, &stack, handle(&window.key), window.pid, reach)).await
    }

    async fn raw_tree(&self, window: &Window) -> Result<Option<RawTree>> {
        self.rights.check(window.pid)?;
        let (bus, window) = (self.bus().await?, handle(&window.key));
        ask(move || tree::raw::read(&bus, window)).await.map(Some)
    }

    fn generation(&self) -> u64 {
        0
    }

    async fn exists(&self, key: &Key) -> bool {
        let answer = self.about(key, |_, element| element.name()).await;
        !answer.is_err_and(|error| error.code == Code::StaleElement)
    }

    async fn text(&self, key: &Key, _: bool) -> Result<Text> {
        self.about(key, |_, element| retried(|| text::read(element))).await
    }

    async fn cells(&self, sheet: &Key, range: CellRange, _: bool) -> Result<Vec<Cell>> {
        let key = sheet.clone();
        self.about(sheet, move |bus, sheet| tree::sheet::cells(bus, &key, sheet, range)).await
    }

    async fn actions(&self, key: &Key) -> Result<Vec<String>> {
        self.about(key, |_, element| Ok(actions::names(element))).await
    }

    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Performed> {
        if let Primitive::Select(_) = primitive {
            self.bus().await?.selected.lock().clone_from(key);
        }
        let pane = key.strip_suffix(SCROLLBAR).map(Key::from);
        let (key, is_scrollbar) = (pane.as_ref().unwrap_or(key), pane.is_some());
        let prepared = self.about(key, move |bus, element| {
            let performed = actions::nature(element, &primitive);
            match primitive {
                Primitive::SetNumber(pixels) if is_scrollbar => scrolling::to(element, pixels),
                primitive => actions::prepare(bus, element, primitive),
            }
            .map(|step| (performed, step))
        });
        let (performed, step) = prepared.await?;
        let step = step.ok_or_else(refused)?;
        order(move || step.take()).await.map(|()| performed)
    }

    fn watch_person(&self) {
        person::watch(self.activity.clone());
    }

    async fn pointer(&self) -> Result<Option<Pointer>> {
        input::pointer().map(Some)
    }

    async fn begin_input(&self) -> Result<bool> {
        let is_ours = self.input_lock.take()?;
        self.let_go();
        Ok(is_ours)
    }

    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        self.send_input(window, inputs).await
    }

    async fn release_input(&self) {
        self.let_go();
    }

    async fn end_input(&self) {
        self.input_lock.give_up();
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        ask(move || capture::screen(area)).await
    }

    async fn capture_window(&self, window: &Window) -> Result<WindowImage> {
        let window = window.clone();
        ask(move || capture::window(&window)).await
    }

    async fn layers(&self) -> Result<Vec<Layer>> {
        Ok(windows::stack()?.layers(Rect::around(&windows::monitors()?)))
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        self.clipboard.text().await
    }

    async fn set_clipboard(&self, text: &str) -> Result<()> {
        self.clipboard.set_text(text).await
    }

    async fn lend_clipboard(&self, clip: Clip<'_>) -> Result<()> {
        self.clipboard.lend(clip.text()).await
    }

    async fn return_clipboard(&self) {
        _ = self.clipboard.put_back().await;
    }

    fn apps(&self) -> Vec<App> {
        apps::installed()
    }

    async fn launch(&self, app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
        apps::start(app.clone(), file.map(Into::into)).await
    }
}
