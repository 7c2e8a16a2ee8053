//! What only AppKit tells: which applications run, the room for windows, and what a click would hit.

use std::sync::Once;

use computer_core::{Code, Result};
use objc2::MainThreadMarker;
use objc2::rc::autoreleasepool;
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSRunningApplication, NSScreen, NSWindow, NSWorkspace,
};
use objc2_core_foundation::{CFRunLoop, CFRunLoopRunResult, CGPoint, kCFRunLoopDefaultMode};

use super::lock;
use super::object::area;
use crate::system::{Running, Workspace};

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

pub fn catch_up() -> Result<()> {
    up_to_date(drop)
}

pub fn workspace() -> Result<Workspace> {
    up_to_date(|main| {
        let (workspace, pid) =
            (NSWorkspace::sharedWorkspace(), |app: &NSRunningApplication| app.processIdentifier() as u32);
        let running = |app: &NSRunningApplication| Running {
            pid: pid(app),
            name: name(app),
            is_in_dock: app.activationPolicy() == NSApplicationActivationPolicy::Regular,
        };
        Workspace {
            applications: workspace.runningApplications().iter().map(|app| running(&app)).collect(),
            frontmost: workspace.frontmostApplication().map_or(0, |app| pid(&app)),
            work_areas: NSScreen::screens(main).iter().map(|screen| area(screen.visibleFrame())).collect(),
        }
    })
}

/// The window server's own answer, which passes through what is clear or ignores the mouse. `y` counts upward.
pub fn surface_at(x: f64, y: f64) -> Result<u32> {
    up_to_date(|main| {
        NSWindow::windowNumberAtPoint_belowWindowWithWindowNumber(CGPoint { x, y }, 0, main) as u32
    })
}
