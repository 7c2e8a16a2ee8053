//! Real input through Quartz events, and text that is posted to one process.

use std::path::PathBuf;
use std::time::Duration;

use computer_core::wire::Button;
use computer_core::{Code, Input, Point, Pointer, Result, Window};
use computer_portable::handover::Handover;
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::keys::{Devices, Fake, Kind, MODIFIER_FLAGS};
use objc2_core_foundation::{CFRetained, CGPoint};
use objc2_core_graphics::*;
use tokio::time::Instant;

use crate::displays::Displays;
use crate::{MacOs, keyboard, windows};

/// Travels with each of our events, and tells them from the person's.
pub const MARK: i64 = 0x4d43_5043;
/// How long the window server may take over a burst. It may merge moves, and so never count them all.
const DELIVERY: Duration = Duration::from_millis(50);
pub const ANY_INPUT: CGEventType = CGEventType(!0);
const SESSION: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;

/// Not in the temporary folder, which differs with what a host passes.
pub fn lock_file() -> PathBuf {
    let caches =
        std::env::home_dir().map(|home| home.join("Library/Caches")).filter(|folder| folder.is_dir());
    caches.unwrap_or_else(std::env::temp_dir).join("computer-runtime-input")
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
fn post(fakes: &[Fake], scale: Scale, pid: Option<u32>) -> Result<()> {
    let source = CGEventSource::new(CGEventSourceStateID::HIDSystemState);
    // Or the person's own mouse would be ignored for a quarter of a second after each event.
    CGEventSource::set_local_events_suppression_interval(source.as_deref(), 0.0);
    let events: Option<Vec<_>> = fakes.iter().map(|&fake| event(fake, source.as_deref(), scale)).collect();
    let events = events.ok_or_else(no_event)?;
    if let Some(pid) = pid {
        events.iter().for_each(|event| CGEvent::post_to_pid(pid as i32, Some(event)));
        return Ok(());
    }
    // Posting does not wait, and what the window server has yet to take is lost if this process ends.
    let taken = || CGEventSource::counter_for_event_type(SESSION, ANY_INPUT);
    let (before, deadline) = (taken(), Instant::now() + DELIVERY);
    events.iter().for_each(|event| CGEvent::post(CGEventTapLocation::HIDEventTap, Some(event)));
    while (taken().wrapping_sub(before) as usize) < events.len() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}

/// Types into whatever has that process' own focus.
pub fn post_text(pid: u32, text: &str) -> Result<()> {
    let fakes = Devices::new(&|_, _| None, Point::default(), vec![]).fakes(&[Input::Text(text)])?;
    post(&fakes, Scale::of([]), Some(pid))
}

impl MacOs {
    pub(crate) async fn send_input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        let handover = Handover::begin();
        while let Some(window) = window
            && let Some(why) = self.why_it_would_miss(window, inputs).await?
        {
            handover.wait(why).await?;
        }
        let (scale, layout) = (Displays::read()?.scale, keyboard::layout()?);
        let key_for = |character, in_shortcut| layout.get(&(character, in_shortcut)).copied();
        let fakes = Devices::new(&key_for, pointer(scale)?.at, self.input_lock.down()).fakes(inputs)?;
        self.input_lock
            .record(&fakes.iter().filter_map(Fake::stroke).collect::<Vec<_>>(), || post(&fakes, scale, None))
    }

    async fn why_it_would_miss(&self, window: &Window, inputs: &[Input<'_>]) -> Result<Option<&'static str>> {
        let stack = self.stack().await?;
        if self.is_silent(window.pid) {
            return Ok(Some("does not say which of its windows has the focus"));
        }
        let types = inputs
            .iter()
            .any(|input| matches!(input, Input::Key(_, true) | Input::Text(_) | Input::AddressField));
        if types && !stack.windows().iter().any(|other| other.active && other.key == window.key) {
            return Ok(Some("lost the focus"));
        }
        let Some(point) = inputs.iter().find_map(Input::point) else { return Ok(None) };
        Ok((windows::under(&stack, point)?.as_ref() != Some(&window.key))
            .then_some("was covered just before the press"))
    }

    pub(crate) fn let_go(&self) -> Result<()> {
        if self.input_lock.down().is_empty() {
            return Ok(());
        }
        let scale = Displays::read()?.scale;
        post(
            &Devices::new(&|_, _| None, pointer(scale)?.at, self.input_lock.down()).letting_go(),
            scale,
            None,
        )?;
        self.input_lock.forget();
        Ok(())
    }
}
