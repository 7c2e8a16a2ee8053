//! Top-level windows and monitors. Nothing here waits for an application, unless it says so.

use computer_core::{Code, Point, Rect, Result, Window, WindowChange};
use computer_portable::calls::ask;
use computer_portable::windows::coordinates::{from_edges, placement};
use computer_portable::windows::programs::is_package;
use computer_portable::windows::stack::{Frame, Stack, handle};
use windows::Win32::Foundation::{HWND, LPARAM, POINT, RECT, WPARAM};
use windows::Win32::Graphics::Dwm::{
    DWMWA_CLOAKED, DWMWA_EXTENDED_FRAME_BOUNDS, DWMWINDOWATTRIBUTE, DwmGetWindowAttribute,
};
use windows::Win32::Graphics::Gdi::{
    EnumDisplayMonitors, HDC, HMONITOR, MONITOR_DEFAULTTONEAREST, MonitorFromWindow,
};
use windows::Win32::Storage::EnhancedStorage::PKEY_AppUserModel_ID;
use windows::Win32::UI::HiDpi::{GetDpiForMonitor, MDT_EFFECTIVE_DPI};
use windows::Win32::UI::Shell::PropertiesSystem::{IPropertyStore, SHGetPropertyStoreForWindow};
use windows::Win32::UI::WindowsAndMessaging::*;
use windows_core::{BOOL, BSTR, HSTRING};

use crate::process::Process;
use crate::{failed, input};

pub fn hwnd(handle: usize) -> HWND {
    HWND(handle as _)
}

pub fn rect(own: RECT) -> Option<Rect> {
    from_edges(own.left, own.top, own.right, own.bottom)
}

pub fn monitors() -> Result<Vec<Rect>> {
    unsafe extern "system" fn add(_: HMONITOR, _: HDC, area: *mut RECT, all: LPARAM) -> BOOL {
        // SAFETY: both live as long as the enumeration.
        unsafe { (*(all.0 as *mut Vec<Rect>)).extend(rect(*area)) };
        true.into()
    }
    let mut all = Vec::<Rect>::new();
    let listed = unsafe { EnumDisplayMonitors(None, None, Some(add), LPARAM(&raw mut all as isize)) };
    listed.ok().map_err(failed("listing the monitors")).map(|()| all)
}

/// The DPI of the window's monitor over 96.
pub fn scale(window: HWND) -> f64 {
    let (mut across, mut down) = (USER_DEFAULT_SCREEN_DPI, 0);
    let monitor = unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST) };
    _ = unsafe { GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &mut across, &mut down) };
    f64::from(across) / f64::from(USER_DEFAULT_SCREEN_DPI)
}

pub fn stack() -> Result<Stack> {
    unsafe extern "system" fn add(window: HWND, all: LPARAM) -> BOOL {
        // SAFETY: it lives as long as the enumeration.
        unsafe { (*(all.0 as *mut Vec<HWND>)).push(window) };
        true.into()
    }
    let mut all = Vec::<HWND>::new();
    unsafe { EnumWindows(Some(add), LPARAM(&raw mut all as isize)) }
        .map_err(failed("listing the windows"))?;
    let mut frames: Vec<_> = all.into_iter().rev().filter_map(frame).collect();
    let foreground = unsafe { GetForegroundWindow() };
    // The Start menu and the like lie above all that is enumerated.
    if frames.iter().all(|frame| frame.handle != foreground.0 as usize) {
        frames.extend(frame(foreground));
    }
    Ok(Stack { frames, foreground: foreground.0 as usize })
}

fn dwm<T: Default>(window: HWND, attribute: DWMWINDOWATTRIBUTE) -> Option<T> {
    let mut value = T::default();
    unsafe { DwmGetWindowAttribute(window, attribute, (&raw mut value).cast(), size_of::<T>() as u32) }
        .ok()?;
    Some(value)
}

/// With the borders that are not drawn.
pub fn outer_bounds(window: HWND) -> Option<Rect> {
    let mut outer = RECT::default();
    unsafe { GetWindowRect(window, &mut outer) }.ok().and_then(|()| rect(outer))
}

fn bounds(window: HWND) -> Option<Rect> {
    if unsafe { IsIconic(window) }.as_bool() {
        let mut place = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
        return unsafe { GetWindowPlacement(window, &mut place) }
            .ok()
            .and_then(|()| rect(place.rcNormalPosition));
    }
    dwm(window, DWMWA_EXTENDED_FRAME_BOUNDS).and_then(rect).or_else(|| outer_bounds(window))
}

fn text(read: impl FnOnce(&mut [u16]) -> i32) -> String {
    let mut units = [0; 1024];
    let length = read(&mut units).max(0) as usize;
    String::from_utf16_lossy(&units[..length])
}

pub fn process_of(window: HWND) -> Option<u32> {
    let mut pid = 0;
    unsafe { GetWindowThreadProcessId(window, Some(&mut pid)) };
    (pid != 0).then_some(pid)
}

/// `None` if it does not show. A window of another virtual desktop is cloaked.
fn frame(window: HWND) -> Option<Frame> {
    if !unsafe { IsWindowVisible(window) }.as_bool()
        || dwm::<u32>(window, DWMWA_CLOAKED).is_some_and(|why| why != 0)
    {
        return None;
    }
    let mut frame = unsafe {
        Frame {
            handle: window.0 as usize,
            owner: GetWindow(window, GW_OWNER).map_or(0, |owner| owner.0 as usize),
            pid: process_of(window)?,
            thread: GetWindowThreadProcessId(window, None),
            app: String::new(),
            app_id: String::new(),
            class: text(|units| GetClassNameW(window, units)),
            title: text(|units| GetWindowTextW(window, units)),
            style: GetWindowLongW(window, GWL_STYLE) as u32,
            extended_style: GetWindowLongW(window, GWL_EXSTYLE) as u32,
            bounds: bounds(window)?,
        }
    };
    // One host draws the frames of all Store applications.
    if frame.class == "ApplicationFrameWindow" {
        let content = child_of_class(frame.handle, "Windows.UI.Core.CoreWindow");
        frame.pid = content.map(hwnd).and_then(process_of).unwrap_or(frame.pid);
    }
    if frame.is_window() {
        frame.app = Process::open(frame.pid).and_then(|process| process.name()).unwrap_or_default();
        frame.app_id = app_id(window).filter(|id| !is_package(id)).unwrap_or_default();
    }
    Some(frame)
}

/// It tells apart the applications of one program, such as a browser's installed sites. Wine has none, so this
/// rests on the reference for `System.AppUserModel.ID` and on no test.
fn app_id(window: HWND) -> Option<String> {
    let properties: IPropertyStore = unsafe { SHGetPropertyStoreForWindow(window) }.ok()?;
    Some(BSTR::try_from(&unsafe { properties.GetValue(&PKEY_AppUserModel_ID) }.ok()?).ok()?.to_string())
}

/// Whether it shows or not.
pub fn child_of_class(window: usize, class: &str) -> Option<usize> {
    let child = unsafe { FindWindowExW(Some(hwnd(window)), None, &HSTRING::from(class), None) };
    child.ok().map(|child| child.0 as usize)
}

/// The top-level window that a click there would reach. The window may be asked.
pub async fn top_at(Point { x, y }: Point) -> Result<usize> {
    ask(move || Ok(unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOT) }.0 as usize)).await
}

pub fn change(window: &Window, change: WindowChange) -> Result<()> {
    let own = hwnd(handle(&window.key));
    let show = |how| _ = unsafe { ShowWindowAsync(own, how) };
    let closed = |_| Code::WindowNotFound.because("the window closed");
    match change {
        WindowChange::Activate => {
            if window.minimized {
                show(SW_RESTORE);
            }
            input::earn_the_foreground();
            _ = unsafe { SetForegroundWindow(own) };
        }
        WindowChange::Close => {
            unsafe { PostMessageW(Some(own), WM_SYSCOMMAND, WPARAM(SC_CLOSE as usize), LPARAM(0)) }
                .map_err(closed)?
        }
        WindowChange::Minimize => show(if window.active { SW_MINIMIZE } else { SW_SHOWMINNOACTIVE }),
        WindowChange::Maximize => show(SW_MAXIMIZE),
        WindowChange::Restore => show(SW_SHOWNORMAL),
        WindowChange::Move(wanted) => {
            let outer = outer_bounds(own).filter(|_| !window.minimized).unwrap_or(window.bounds);
            if window.minimized || window.maximized {
                show(SW_SHOWNOACTIVATE);
            }
            let Rect { x, y, width, height } = placement(wanted, window.bounds, outer);
            let flags = SWP_ASYNCWINDOWPOS | SWP_NOACTIVATE | SWP_NOZORDER;
            unsafe { SetWindowPos(own, None, x, y, width, height, flags) }.map_err(closed)?;
        }
    }
    Ok(())
}
