//! The window server: its displays, its windows and its events.

use std::time::{Duration, Instant};

use computer_core::wire::Button;
use computer_core::{Code, Pointer, Result};
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::keys::{Fake, Kind, MODIFIER_FLAGS};
use objc2_core_foundation::{CFRetained, CGPoint, CGRect};
use objc2_core_graphics::*;

use super::object::{Object, area};
use crate::system::{Display, Shown};

const MOST_DISPLAYS: usize = 32;
/// Travels with each of our events, and tells them from the person's.
pub const MARK: i64 = 0x4d43_5043;
/// How long the window server may take over an event. It may merge moves, and so never count one.
const DELIVERY: Duration = Duration::from_millis(50);
pub const ANY_INPUT: CGEventType = CGEventType(!0);
const SESSION: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;

pub fn displays() -> Vec<Display> {
    let (mut ids, mut count) = ([0; MOST_DISPLAYS], 0);
    // SAFETY: there is room for that many.
    _ = unsafe { CGGetActiveDisplayList(MOST_DISPLAYS as u32, ids.as_mut_ptr(), &mut count) };
    let display = |&id: &u32| {
        let mode = CGDisplayCopyDisplayMode(id);
        let widths = (CGDisplayMode::pixel_width(mode.as_deref()), CGDisplayMode::width(mode.as_deref()));
        Display { id, area: area(CGDisplayBounds(id)), widths }
    };
    ids[..count as usize].iter().map(display).collect()
}

/// From back to front.
pub fn surfaces() -> Vec<Shown> {
    let list = CGWindowListCopyWindowInfo(CGWindowListOption::OptionOnScreenOnly, kCGNullWindowID);
    let surface = |entry: &Object| unsafe {
        let (number, mut bounds) = (|key| entry.entry(key).value().number(), CGRect::ZERO);
        let has_bounds =
            CGRectMakeWithDictionaryRepresentation(entry.entry(kCGWindowBounds).cast(), &mut bounds);
        (has_bounds && number(kCGWindowAlpha)? > 0.0).then_some(Shown {
            number: number(kCGWindowNumber)? as u32,
            pid: number(kCGWindowOwnerPID)? as u32,
            level: number(kCGWindowLayer)? as i32,
            title: entry.entry(kCGWindowName).value().text().unwrap_or_default(),
            area: area(bounds),
        })
    };
    Object(list.map(Into::into)).items().iter().rev().filter_map(surface).collect()
}

fn no_event() -> computer_core::Error {
    Code::RuntimeUnavailable.because("macOS made no event")
}

pub fn pointer(scale: Scale) -> Result<Pointer> {
    let CGPoint { x, y } = CGEvent::location(Some(&*CGEvent::new(None).ok_or_else(no_event)?));
    let buttons = [CGMouseButton::Left, CGMouseButton::Right, CGMouseButton::Center];
    let has_button = buttons.into_iter().any(|button| CGEventSource::button_state(SESSION, button));
    Ok(Pointer {
        at: scale.point(x, y),
        held: has_button || CGEventSource::flags_state(SESSION).0 & MODIFIER_FLAGS != 0,
    })
}

/// With its types of event: down, up and dragged.
fn mouse_button(button: Button) -> (CGMouseButton, [CGEventType; 3]) {
    use CGEventType as Type;
    match button {
        Button::Left => {
            (CGMouseButton::Left, [Type::LeftMouseDown, Type::LeftMouseUp, Type::LeftMouseDragged])
        }
        Button::Right => {
            (CGMouseButton::Right, [Type::RightMouseDown, Type::RightMouseUp, Type::RightMouseDragged])
        }
        Button::Middle => {
            (CGMouseButton::Center, [Type::OtherMouseDown, Type::OtherMouseUp, Type::OtherMouseDragged])
        }
    }
}

fn event(fake: Fake, source: Option<&CGEventSource>, scale: Scale) -> Option<CFRetained<CGEvent>> {
    let at = CGPoint::new(scale.points(fake.at.x), scale.points(fake.at.y));
    let mouse = |button, phase: usize| {
        let (button, types) = mouse_button(button);
        CGEvent::new_mouse_event(source, types[phase], at, button)
    };
    let event = match fake.kind {
        Kind::Move(None) => {
            CGEvent::new_mouse_event(source, CGEventType::MouseMoved, at, CGMouseButton::Left)?
        }
        Kind::Move(Some(button)) => mouse(button, 2)?,
        Kind::Button { button, down, clicks } => {
            let event = mouse(button, usize::from(!down))?;
            CGEvent::set_integer_value_field(Some(&event), CGEventField::MouseEventClickState, clicks);
            event
        }
        Kind::Wheel { x, y } => {
            let [x, y] = [x, y].map(|pixels| scale.points(pixels).round() as i32);
            let event = CGEvent::new_scroll_wheel_event2(source, CGScrollEventUnit::Pixel, 2, y, x, 0)?;
            CGEvent::set_location(Some(&event), at);
            event
        }
        Kind::Key { code, down, character } => {
            let (event, mut room) = (CGEvent::new_keyboard_event(source, code, down)?, [0; 2]);
            if let Some(units) = character.map(|character| character.encode_utf16(&mut room)) {
                // SAFETY: it copies that many units.
                unsafe {
                    CGEvent::keyboard_set_unicode_string(Some(&event), units.len() as _, units.as_ptr())
                };
            }
            event
        }
    };
    CGEvent::set_flags(Some(&event), CGEventFlags(fake.flags));
    CGEvent::set_integer_value_field(Some(&event), CGEventField::EventSourceUserData, MARK);
    Some(event)
}

/// To one process, whether or not it is in front, or else to whatever would get the person's input.
pub fn post(fake: Fake, scale: Scale, pid: Option<u32>) -> Result<()> {
    let source = CGEventSource::new(CGEventSourceStateID::HIDSystemState);
    // Or the person's own mouse would be ignored for a quarter of a second after each event.
    CGEventSource::set_local_events_suppression_interval(source.as_deref(), 0.0);
    let event = event(fake, source.as_deref(), scale).ok_or_else(no_event)?;
    if let Some(pid) = pid {
        CGEvent::post_to_pid(pid as i32, Some(&event));
        return Ok(());
    }
    // Posting does not wait, and what the window server has yet to take is lost if this process ends.
    let taken = || CGEventSource::counter_for_event_type(SESSION, ANY_INPUT);
    let (before, deadline) = (taken(), Instant::now() + DELIVERY);
    CGEvent::post(CGEventTapLocation::HIDEventTap, Some(&event));
    while taken() == before && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
