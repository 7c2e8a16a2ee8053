//! What only AppKit tells: which applications run, the room for windows, and what a click would hit.

use std::sync::Once;

use computer_core::{Code, Point, Rect, Result};
use objc2::MainThreadMarker;
use objc2::rc::autoreleasepool;
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSRunningApplication, NSScreen, NSWindow, NSWorkspace,
};
use objc2_core_foundation::{CFRunLoop, CFRunLoopRunResult, kCFRunLoopDefaultMode};

use crate::displays::Displays;
use crate::lock;
use crate::value::{area, cg_rect};

const MOST_NEWS: usize = 100;

/// AppKit hears of changes only while the main run loop runs, and this thread runs Tokio's instead.
pub fn up_to_date<T>(job: impl FnOnce(MainThreadMarker) -> T) -> Result<T> {
    let main =
        MainThreadMarker::new().ok_or_else(|| Code::Internal.because("this is not the main thread"))?;
    lock::session()?;
    Ok(autoreleasepool(|_| {
        // This connects to the window server, with no icon in the Dock.
        static CONNECTED: Once = Once::new();
        CONNECTED.call_once(|| {
            _ = NSApplication::sharedApplication(main)
                .setActivationPolicy(NSApplicationActivationPolicy::Prohibited)
        });
        let run = |_| CFRunLoop::run_in_mode(unsafe { kCFRunLoopDefaultMode }, 0.0, true);
        _ = (0..MOST_NEWS).map(run).find(|&result| result != CFRunLoopRunResult::HandledSource);
        job(main)
    }))
}

/// Its bundle's name, which is the same in every language.
fn name(app: &NSRunningApplication) -> String {
    let bundle = app.bundleURL().and_then(|url| url.URLByDeletingPathExtension()?.lastPathComponent());
    bundle.or_else(|| app.localizedName()).map(|name| name.to_string()).unwrap_or_default()
}

pub fn bundle_identifier(pid: u32) -> Option<String> {
    autoreleasepool(|_| {
        Some(
            NSRunningApplication::runningApplicationWithProcessIdentifier(pid as i32)?
                .bundleIdentifier()?
                .to_string(),
        )
    })
}

pub struct Workspace {
    /// Each with its name.
    pub applications: Vec<(u32, String)>,
    pub frontmost: u32,
    pub work_areas: Vec<Rect>,
}

/// Lists the applications that are in the Dock, and those others that show a window.
pub fn workspace(displays: &Displays, shows_a_window: impl Fn(u32) -> bool) -> Result<Workspace> {
    up_to_date(|main| {
        let (workspace, pid) =
            (NSWorkspace::sharedWorkspace(), |app: &NSRunningApplication| app.processIdentifier() as u32);
        let mut running = workspace.runningApplications().to_vec();
        running.retain(|app| {
            app.activationPolicy() == NSApplicationActivationPolicy::Regular || shows_a_window(pid(app))
        });
        let work_area = |screen: &NSScreen| displays.scale.rect(displays.flip(area(screen.visibleFrame())));
        Workspace {
            applications: running.iter().map(|app| (pid(app), name(app))).collect(),
            frontmost: workspace.frontmostApplication().map_or(0, |app| pid(&app)),
            work_areas: NSScreen::screens(main).iter().map(|screen| work_area(&screen)).collect(),
        }
    })
}

/// The window server's own answer, which passes through what is clear or ignores the mouse.
pub fn surface_at(point: Point, displays: &Displays) -> Result<u32> {
    let at = cg_rect(displays.flip(displays.scale.area(Rect::new(point.x, point.y, 0, 0))));
    up_to_date(|main| NSWindow::windowNumberAtPoint_belowWindowWithWindowNumber(at.origin, 0, main) as u32)
}
