//! macOS: the accessibility API for trees, actions and events, Quartz for windows and real input, and
//! ScreenCaptureKit for pixels.
//!
//! Its futures must be polled on the main thread, which AppKit and the keyboard layouts insist on.

#![cfg(unix)]

mod actions;
mod apps;
mod bus;
mod capture;
mod clipboard;
mod desktop;
mod displays;
mod events;
mod input;
mod permissions;
mod system;
mod text;
mod tree;
mod windows;

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use computer_core::wire::Capability;
use computer_core::*;
use computer_portable::calls::{ask, order, refused};
use computer_portable::input_lock::InputLock;
use parking_lot::Mutex;
use tokio::time::Instant;

use crate::bus::{Bus, Element};
use crate::clipboard::Clipboard;
use crate::displays::Displays;
use crate::system::Permission;

/// How far this code has been tried, for those who ask what works.
const NEVER_RUN: &str = "has been run only against a stand-in, and its calls into macOS never";

pub struct MacOs {
    /// Observers' threads use it for as long as the process lasts.
    bus: &'static Bus,
    input_lock: InputLock,
    clipboard: Clipboard,
    answers: Mutex<HashMap<u32, windows::Answer>>,
    /// Where each window was before we maximized it.
    restored: Mutex<HashMap<Key, Rect>>,
    ready_for_input: Mutex<Instant>,
}

impl MacOs {
    pub fn new(activity: Arc<Activity>) -> Self {
        Self {
            bus: Box::leak(Box::new(Bus::new(activity))),
            input_lock: InputLock::new(input::lock_file("input")),
            clipboard: Clipboard::default(),
            answers: Mutex::default(),
            restored: Mutex::default(),
            ready_for_input: Instant::now().into(),
        }
    }

    /// Asks about an element that has been read.
    async fn about<T: Send + 'static>(
        &self,
        key: &Key,
        job: impl FnOnce(&Element) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let element =
            self.bus.element(key).ok_or_else(|| Code::Unsupported.because("it is no element of its own"))?;
        ask(move || job(&element)).await
    }
}

#[async_trait]
impl Platform for MacOs {
    async fn capabilities(&self) -> Vec<Capability> {
        let (trust, recording) = (Permission::Accessibility, Permission::ScreenRecording);
        let picture = capture::probe().await;
        let camera = picture.clone().unwrap_or(capture::KIT);
        let polled = format!("{NEVER_RUN}; windows of applications that have not been read are polled");
        let blind = match system::is_blind_to_the_person() {
            true => "; the person's input is not noticed without Input Monitoring",
            false => "",
        };
        vec![
            Capability::probed("windows", "Quartz", self.stack().await).noting(polled),
            trust.beside(Capability::probed("accessibility", "AX", trust.check()).noting(NEVER_RUN)),
            trust.beside(
                Capability::probed("input", "CGEvent", trust.check()).noting(format!("{NEVER_RUN}{blind}")),
            ),
            recording.beside(Capability::probed("capture", camera, picture).noting(NEVER_RUN)),
            Capability::probed("clipboard", "NSPasteboard", system::check_session()).noting(NEVER_RUN),
        ]
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        let windows = self.stack().await?.windows();
        self.restored.lock().retain(|key, _| windows.iter().any(|window| window.key == *key));
        Ok(windows)
    }

    async fn desktop_parts(&self) -> Vec<Window> {
        desktop::parts().await.unwrap_or_default()
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        Permission::Accessibility.check()?;
        self.change(window, change).await
    }

    async fn is_exposed(&self, window: &Window, point: Point) -> Result<bool> {
        let is_on_screen = self.monitors().await?.iter().any(|monitor| monitor.contains(point));
        Ok(is_on_screen && windows::reaches(&self.stack().await?, window, point)?)
    }

    async fn window_at(&self, point: Point) -> Result<Option<Key>> {
        windows::under(&self.stack().await?, point)
    }

    async fn monitors(&self) -> Result<Vec<Rect>> {
        Ok(Displays::read()?.monitors())
    }

    async fn check_unlocked(&self) -> Result<()> {
        system::check_session()
    }

    async fn tree(&self, window: &Window, reach: Reach) -> Result<Option<Node>> {
        Permission::Accessibility.check()?;
        let (bus, window, scale) = (self.bus, window.clone(), Displays::read()?.scale);
        ask(move || tree::read(bus, &window, reach, scale)).await
    }

    async fn raw_tree(&self, window: &Window) -> Result<Option<RawTree>> {
        // An ordinary read wakes a browser's tree.
        self.tree(window, Reach::SCREEN).await.ok();
        let window = window.clone();
        ask(move || tree::raw::read(&window)).await
    }

    fn generation(&self) -> u64 {
        0
    }

    async fn exists(&self, key: &Key) -> bool {
        let answer = self.about(key, |element| element.get("AXRole").map(drop)).await;
        !answer.is_err_and(|error| error.code == Code::StaleElement)
    }

    async fn text(&self, key: &Key, _: bool) -> Result<Text> {
        self.about(key, text::read).await
    }

    async fn cells(&self, sheet: &Key, range: CellRange, _: bool) -> Result<Vec<Cell>> {
        self.about(sheet, move |sheet| tree::sheet::cells(sheet, range)).await
    }

    async fn actions(&self, key: &Key) -> Result<Vec<String>> {
        self.about(key, actions::names).await
    }

    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Performed> {
        let step = self.about(key, move |element| actions::prepare(element, primitive)).await?;
        let actions::Step { act, performed } = step.ok_or_else(refused)?;
        order(act).await.map(|()| performed)
    }

    fn watch_person(&self) {
        system::watch_person(self.bus.activity.clone());
    }

    async fn pointer(&self) -> Result<Option<Pointer>> {
        system::pointer(Displays::read()?.scale).map(Some)
    }

    async fn begin_input(&self) -> Result<bool> {
        // Without it, events are dropped and nothing says so.
        Permission::Accessibility.check()?;
        let is_ours = self.input_lock.take()?;
        _ = self.let_go();
        Ok(is_ours)
    }

    async fn input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        self.send_input(window, inputs).await
    }

    async fn release_input(&self) {
        _ = self.let_go();
    }

    async fn end_input(&self) {
        self.input_lock.give_up();
    }

    async fn capture(&self, area: Rect) -> Result<Image> {
        capture::screen(area).await
    }

    async fn capture_window(&self, window: &Window) -> Result<WindowImage> {
        self.window_image(window).await
    }

    async fn layers(&self) -> Result<Vec<Layer>> {
        Ok(self.stack().await?.layers(&self.monitors().await?))
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        clipboard::text().await
    }

    async fn set_clipboard(&self, text: &str) -> Result<()> {
        clipboard::set_text(text.into()).await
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
        apps::start(app, file).await
    }
}
