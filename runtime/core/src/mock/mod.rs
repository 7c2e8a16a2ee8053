//! A desktop that needs no display: one small application, and a second window of faults to switch on.

mod app;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;

use self::app::{FORM, Fault, MockApp, PID, SCREEN, SECOND_MONITOR};
use crate::wire::{Button, Capability, Direction};
use crate::*;

const TICK: Duration = Duration::from_millis(100);

pub struct Mock {
    app: Arc<Mutex<MockApp>>,
    activity: Arc<Activity>,
    kept_clipboard: Mutex<Option<Option<String>>>,
}

impl Mock {
    /// Must be called within a Tokio runtime.
    pub fn new(activity: Arc<Activity>) -> Self {
        let app = Arc::new(Mutex::new(MockApp::default()));
        let (ticking, events) = (Arc::downgrade(&app), activity.clone());
        tokio::spawn(async move {
            let mut ticks = tokio::time::interval(TICK);
            while let Some(app) = ticking.upgrade() {
                if let Some(key) = app.lock().tick() {
                    events.report(Event::Content { pid: PID, key });
                }
                drop(app);
                ticks.tick().await;
            }
        });
        Self { app, activity, kept_clipboard: Mutex::default() }
    }

    fn change<T>(&self, change: impl FnOnce(&mut MockApp) -> T) -> T {
        let result = change(&mut self.app.lock());
        self.activity.report(Event::Windows);
        result
    }
}

struct Running;

impl Started for Running {
    fn pid(&self) -> u32 {
        PID
    }

    fn includes(&self, pid: u32) -> bool {
        pid == PID
    }

    fn failure(&mut self) -> Option<String> {
        None
    }
}

#[async_trait]
impl Platform for Mock {
    async fn capabilities(&self) -> Vec<Capability> {
        let parts = ["windows", "accessibility", "input", "capture", "clipboard"];
        parts.into_iter().map(|part| Capability::probed(part, "mock", Ok(()))).collect()
    }

    async fn windows(&self) -> Result<Vec<Window>> {
        Ok(self.app.lock().windows())
    }

    async fn change_window(&self, window: &Window, change: WindowChange) -> Result<()> {
        self.change(|app| app.change_window(&window.key, change));
        Ok(())
    }

    async fn is_exposed(&self, window: &Window, _: Point) -> Result<bool> {
        Ok(!self.app.lock().suffers(Fault::Covered, &window.key))
    }

    async fn window_at(&self, point: Point) -> Result<Option<Key>> {
        Ok(self.app.lock().window_at(point).map(|window| window.key.clone()))
    }

    async fn monitors(&self) -> Result<Vec<Rect>> {
        let has_second = self.app.lock().suffers(Fault::SecondMonitor, FORM);
        Ok([SCREEN].into_iter().chain(has_second.then_some(SECOND_MONITOR)).collect())
    }

    async fn check_unlocked(&self) -> Result<()> {
        Ok(())
    }

    fn generation(&self) -> u64 {
        0
    }

    async fn tree(&self, window: &Window, _: Reach) -> Result<Option<Node>> {
        let mut app = self.app.lock();
        app.reads_since_launch += 1;
        let stalls = app.suffers(Fault::Stalls, &window.key) && app.reads_since_launch == 2;
        if stalls || app.suffers(Fault::Frozen, &window.key) {
            return Err(Code::NotResponding.because("the application does not answer"));
        }
        Ok(app.tree(&window.key).filter(|_| !app.suffers(Fault::NoTree, &window.key)))
    }

    async fn exists(&self, key: &Key) -> bool {
        self.app.lock().exists(key)
    }

    async fn text(&self, key: &Key, _: bool) -> Result<Text> {
        let mut app = self.app.lock();
        if &**key == "Password" && app.suffers(Fault::WithholdsPassword, FORM) {
            return Ok(Text { withheld: true, ..Text::default() });
        }
        app.field(key).cloned()
    }

    async fn cells(&self, _: &Key, _: CellRange, _: bool) -> Result<Vec<Cell>> {
        Err(Code::Unsupported.because("the mock has no spreadsheet"))
    }

    async fn actions(&self, key: &Key) -> Result<Vec<String>> {
        Ok(if self.app.lock().field(key).is_ok() { vec![] } else { vec!["press".into()] })
    }

    async fn perform(&self, key: &Key, primitive: Primitive) -> Result<Performed> {
        if matches!(primitive, Primitive::SetText(_)) && self.app.lock().suffers(Fault::Hangs, FORM) {
            std::future::pending::<()>().await;
        }
        self.change(|app| {
            let is_long = app.suffers(Fault::Long, FORM);
            match primitive {
                Primitive::Press | Primitive::Named(_) => app.press(key),
                Primitive::Focus => app.focus = key.clone(),
                Primitive::Select(range) => app.field(key)?.selection = range,
                Primitive::Replace(range, text) => app.replace(key, range, &text)?,
                Primitive::SetText(text) => app.replace(key, 0..usize::MAX, &text)?,
                Primitive::Scroll(direction, _) if is_long => app.is_scrolled = direction == Direction::Down,
                Primitive::Reveal if is_long => app.is_scrolled = true,
                _ => return Err(Code::Unsupported.because("the mock's controls do not do that")),
            }
            Ok(Performed::default())
        })
    }

    fn watch_person(&self) {}

    async fn pointer(&self) -> Result<Option<Pointer>> {
        Ok(Some(Pointer { at: self.app.lock().pointer, held: false }))
    }

    async fn begin_input(&self) -> Result<bool> {
        Ok(true)
    }

    async fn input(&self, _: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        self.change(|app| {
            for input in inputs {
                match *input {
                    Input::Move(point) => app.pointer = point,
                    Input::Button(Button::Left, false) => app.click(),
                    Input::Key(key, down) => app.key(key, down),
                    Input::Text(text) => app.insert(text),
                    _ => {}
                }
            }
        });
        Ok(())
    }

    async fn release_input(&self) {
        self.app.lock().key(NamedKey::Control.into(), false);
    }

    async fn end_input(&self) {}

    async fn capture(&self, area: Rect) -> Result<Image> {
        let windows = self.app.lock().windows();
        let points =
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| Point { x, y }));
        let shade =
            |point| if windows.iter().any(|window| window.bounds.contains(point)) { 0xee } else { 0x33 };
        Ok(Image { area, rgb: points.flat_map(|point| [shade(point); 3]).collect() })
    }

    async fn capture_window(&self, window: &Window) -> Result<WindowImage> {
        let image = self.capture(window.bounds).await?.moved(-window.bounds.x, -window.bounds.y);
        Ok(WindowImage { image, covered: false })
    }

    async fn layers(&self) -> Result<Vec<Layer>> {
        let layer = |area, owner| Layer { area, opaque: area, owner };
        let background = layer(Rect::around(&self.monitors().await?), None);
        let windows = self.app.lock().windows().into_iter().filter(|window| !window.minimized);
        Ok([background]
            .into_iter()
            .chain(windows.map(|window| layer(window.bounds, Some(window.key))))
            .collect())
    }

    async fn clipboard(&self) -> Result<Option<String>> {
        Ok(self.app.lock().clipboard.clone())
    }

    async fn set_clipboard(&self, text: &str) -> Result<()> {
        self.app.lock().clipboard = Some(text.into());
        Ok(())
    }

    async fn lend_clipboard(&self, clip: Clip<'_>) -> Result<()> {
        let held = self.app.lock().clipboard.replace(clip.text());
        self.kept_clipboard.lock().get_or_insert(held);
        Ok(())
    }

    async fn return_clipboard(&self) {
        self.app.lock().clipboard = self.kept_clipboard.lock().take().flatten();
    }

    fn apps(&self) -> Vec<App> {
        vec![App { name: "Mock".into(), aliases: vec![], command: String::new() }]
    }

    async fn launch(&self, _: &App, _: Option<&str>) -> Result<Box<dyn Started>> {
        self.change(|app| {
            app.open(FORM);
            app.reads_since_launch = 0;
        });
        Ok(Box::new(Running))
    }
}
