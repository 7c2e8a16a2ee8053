//! Real input through `SendInput`, in bursts that no other input can come between.

use std::path::PathBuf;

use computer_core::{Code, Input, Point, Pointer, Rect, Result, Sent, Window};
use computer_portable::handover::Handover;
use computer_portable::windows::coordinates::absolute;
use computer_portable::windows::keys::{Devices, Fake, button_flags, is_extended};
use computer_portable::windows::stack::handle;
use windows::Win32::Foundation::POINT;
use windows::Win32::UI::Input::KeyboardAndMouse::*;
use windows::Win32::UI::Shell::FOLDERID_LocalAppData;
use windows::Win32::UI::WindowsAndMessaging::*;

use crate::windows::{self as frames, hwnd};
use crate::{Windows, failed, lock, shell};

/// Travels with each of our events, and tells them from the person's.
pub const MARK: usize = 0x4d43_5043;
const HELD: [VIRTUAL_KEY; 8] =
    [VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN];

/// Not in the temporary folder, which differs with what a host passes.
pub fn lock_file() -> PathBuf {
    let folder = shell::known_folder(&FOLDERID_LocalAppData).unwrap_or_else(std::env::temp_dir);
    folder.join(format!("computer-runtime-input-{}", lock::session().unwrap_or_default()))
}

fn is_down(key: VIRTUAL_KEY) -> bool {
    unsafe { GetAsyncKeyState(key.0.into()) < 0 }
}

pub fn pointer() -> Result<Pointer> {
    let mut at = POINT::default();
    unsafe { GetCursorPos(&mut at) }.map_err(failed("reading the pointer"))?;
    Ok(Pointer { at: Point { x: at.x, y: at.y }, held: HELD.into_iter().any(is_down) })
}

/// Each thread has its own.
fn active_layout() -> HKL {
    unsafe { GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), None)) }
}

/// `None` where it would take AltGr, or a dead key, which waits for another.
fn key_for(character: char) -> Option<(u16, bool)> {
    let [key, modifiers] =
        unsafe { VkKeyScanExW(u16::try_from(character).ok()?, active_layout()) }.to_le_bytes();
    let is_dead = unsafe { MapVirtualKeyExW(key.into(), MAPVK_VK_TO_CHAR, Some(active_layout())) } >> 31 == 1;
    (modifiers <= 1 && !is_dead).then_some((key.into(), modifiers == 1))
}

fn event(fake: Fake, screen: Rect) -> INPUT {
    let mouse = |flags, Point { x, y }, data: i32| {
        let mi =
            MOUSEINPUT { dx: x, dy: y, mouseData: data as u32, dwFlags: flags, time: 0, dwExtraInfo: MARK };
        INPUT { r#type: INPUT_MOUSE, Anonymous: INPUT_0 { mi } }
    };
    let key = |key, scan, flags, down: bool| {
        let flags = if down { flags } else { flags | KEYEVENTF_KEYUP };
        let ki =
            KEYBDINPUT { wVk: VIRTUAL_KEY(key), wScan: scan, dwFlags: flags, time: 0, dwExtraInfo: MARK };
        INPUT { r#type: INPUT_KEYBOARD, Anonymous: INPUT_0 { ki } }
    };
    match fake {
        Fake::Move(point) => mouse(
            MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK,
            absolute(point, screen),
            0,
        ),
        Fake::Wheel { sideways: true, delta } => mouse(MOUSEEVENTF_HWHEEL, Point::default(), delta),
        Fake::Wheel { sideways: false, delta } => mouse(MOUSEEVENTF_WHEEL, Point::default(), delta),
        Fake::Unit(unit, down) => key(0, unit, KEYEVENTF_UNICODE, down),
        Fake::Key(code, down) => match button_flags(code, down) {
            Some(flags) => mouse(MOUSE_EVENT_FLAGS(flags), Point::default(), 0),
            None => {
                // Browsers and games go by the scan code.
                let scan = unsafe { MapVirtualKeyExW(code.into(), MAPVK_VK_TO_VSC, Some(active_layout())) };
                let flags = if is_extended(code) { KEYEVENTF_EXTENDEDKEY } else { KEYBD_EVENT_FLAGS(0) };
                key(code, scan as u16, flags, down)
            }
        },
    }
}

fn send(fakes: &[Fake]) -> Result<()> {
    let screen = Rect::around(&frames::monitors()?);
    let events: Vec<_> = fakes.iter().map(|&fake| event(fake, screen)).collect();
    if events.is_empty() {
        return Ok(());
    }
    let taken = unsafe { SendInput(&events, size_of::<INPUT>() as i32) } as usize;
    let blocked = Code::PermissionDenied
        .because("Windows blocked the input")
        .next("ask the user what holds the screen");
    if taken == events.len() {
        Ok(())
    } else {
        Err(blocked.sent(if taken == 0 { Sent::No } else { Sent::Yes }))
    }
}

impl Windows {
    pub(crate) async fn send_input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        let devices = Devices {
            layout: &key_for,
            caps_lock: unsafe { GetKeyState(VK_CAPITAL.0.into()) } & 1 == 1,
            left_handed: unsafe { GetSystemMetrics(SM_SWAPBUTTON) } != 0,
            scale: frames::scale(
                window.map_or_else(|| unsafe { GetForegroundWindow() }, |own| hwnd(handle(&own.key))),
            ),
            down: self.input_lock.down(),
        };
        let fakes = devices.fakes(inputs);
        let (aim, burst) = match fakes[..] {
            [Fake::Move(point), ref rest @ ..] => (Some(point), rest),
            ref all => (None, all),
        };
        send(aim.map(Fake::Move).as_slice())?;
        let handover = Handover::begin();
        while let Some(why) = self.why_it_would_miss(window, aim, burst).await? {
            handover.wait(why).await?;
        }
        self.input_lock.record(&burst.iter().filter_map(Fake::stroke).collect::<Vec<_>>(), || send(burst))
    }

    async fn why_it_would_miss(
        &self,
        window: Option<&Window>,
        aim: Option<Point>,
        burst: &[Fake],
    ) -> Result<Option<&'static str>> {
        let clicked =
            aim.filter(|_| burst.iter().any(|fake| fake.clicks() || matches!(fake, Fake::Wheel { .. })));
        let under = match clicked {
            Some(point) if pointer()?.at != point => return Ok(Some("keeps the pointer from that point")),
            Some(point) => Some(frames::top_at(point).await?),
            None => None,
        };
        let stack = frames::stack()?;
        let focus = burst.iter().any(Fake::types).then_some(stack.foreground);
        for (top, why) in [(under, "was covered just before the press"), (focus, "lost the focus")] {
            let Some(top) = top else { continue };
            let reached = stack.window_of(top).map(|frame| frame.handle);
            if window.is_some_and(|window| reached != Some(handle(&window.key))) {
                return Ok(Some(why));
            }
            frames::process_of(hwnd(top)).map_or(Ok(()), |pid| self.rights.check(pid))?;
        }
        Ok(None)
    }

    /// Only what is really down, since a right button that comes up opens a menu.
    pub(crate) fn let_go(&self) {
        let down = self.input_lock.down().into_iter().filter(|&key| is_down(VIRTUAL_KEY(key)));
        if send(&down.map(|key| Fake::Key(key, false)).collect::<Vec<_>>()).is_ok() {
            self.input_lock.forget();
        }
    }
}

/// Windows lets a process choose the foreground window if the last input was that process'.
pub fn earn_the_foreground() {
    let nothing = MOUSEINPUT { dwExtraInfo: MARK, ..MOUSEINPUT::default() };
    unsafe {
        SendInput(
            &[INPUT { r#type: INPUT_MOUSE, Anonymous: INPUT_0 { mi: nothing } }],
            size_of::<INPUT>() as i32,
        )
    };
}
