//! The text of a field or a document, through the Text pattern where it has one. Value may cut a long text.

use std::ops::Range;

use computer_core::{Code, Result, Text};
use computer_portable::calls::ANSWER_TIME;
use computer_portable::text::{of_password, plain, to_units, with_crlf};
use computer_portable::windows::coordinates::seek;
use windows::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows::Win32::UI::Accessibility::*;
use windows::Win32::UI::WindowsAndMessaging::{
    SMTO_ABORTIFHUNG, SendMessageTimeoutW, WM_GETTEXT, WM_GETTEXTLENGTH,
};
use windows_core::{HRESULT, HSTRING, Result as Reply};

use crate::bus::{Element, explain, optional};

const EM_SETSEL: u32 = 0xb1;
const EM_REPLACESEL: u32 = 0xc2;

fn content(range: &IUIAutomationTextRange) -> Reply<String> {
    unsafe { range.GetText(-1) }.map(|text| text.to_string())
}

fn length(range: &IUIAutomationTextRange) -> Reply<usize> {
    content(range).map(|text| plain(&text).chars().count())
}

fn value(element: &Element) -> Result<Option<String>> {
    let pattern = element.pattern::<IUIAutomationValuePattern>(UIA_ValuePatternId)?;
    pattern.map(|own| unsafe { own.CurrentValue() }.map(|text| text.to_string()).map_err(explain)).transpose()
}

/// As the control gives it. `None` if it gives none.
fn native(element: &Element, pattern: Option<&IUIAutomationTextPattern>) -> Result<Option<String>> {
    let Some(pattern) = pattern else { return value(element) };
    let mut text = unsafe { pattern.DocumentRange() }.and_then(|all| content(&all)).map_err(explain)?;
    // Rich text ends in a paragraph mark that is no part of what was written.
    if text.ends_with('\r') && value(element)?.is_none_or(|value| plain(&value) != plain(&text)) {
        text.pop();
    }
    // Chromium gives an empty field as one embedded object.
    if text == "\u{fffc}" {
        return value(element);
    }
    Ok(Some(text))
}

/// The selected text, and how many characters precede it.
fn selection(pattern: &IUIAutomationTextPattern) -> Result<Option<(String, usize)>> {
    let Some(ranges) = optional(unsafe { pattern.GetSelection() })? else { return Ok(None) };
    let first = || unsafe {
        if ranges.Length()? == 0 {
            return Ok(None);
        }
        let (selected, before) = (ranges.GetElement(0)?, pattern.DocumentRange()?);
        before.MoveEndpointByRange(
            TextPatternRangeEndpoint_End,
            &selected,
            TextPatternRangeEndpoint_Start,
        )?;
        Ok(Some((plain(&content(&selected)?), length(&before)?)))
    };
    first().map_err(explain)
}

pub fn read(element: &Element) -> Result<Text> {
    let pattern = element.pattern(UIA_TextPatternId)?;
    let text = native(element, pattern.as_ref());
    if unsafe { element.CurrentIsPassword() }.map_err(explain)?.as_bool() {
        return Ok(of_password(&text.ok().flatten().unwrap_or_default()));
    }
    let content = plain(&text?.ok_or_else(|| Code::Unsupported.because("the element gives no text"))?);
    let end = content.chars().count();
    let selection = match pattern.and_then(|pattern| selection(&pattern).ok()?) {
        Some((selected, start)) => start.min(end)..(start + selected.chars().count()).min(end),
        None => end..end,
    };
    Ok(Text { content, selection, ..Text::default() })
}

/// The range of those characters. `None` if the control has no such range.
pub fn range(element: &Element, characters: Range<usize>) -> Result<Option<IUIAutomationTextRange>> {
    let Some(pattern) = element.pattern::<IUIAutomationTextPattern>(UIA_TextPatternId)? else {
        return Ok(None);
    };
    let (start, end) = (TextPatternRangeEndpoint_Start, TextPatternRangeEndpoint_End);
    let head = |units: usize| unsafe {
        let head = pattern.DocumentRange()?;
        head.MoveEndpointByRange(end, &pattern.DocumentRange()?, start)?;
        head.MoveEndpointByUnit(end, TextUnit_Character, units as i32).map(|_| head)
    };
    let up_to = |count| head(seek(count, |units| head(units).and_then(|head| length(&head)).ok())?).ok();
    let Some((before, range)) = up_to(characters.start).zip(up_to(characters.end)) else { return Ok(None) };
    unsafe { range.MoveEndpointByRange(start, &before, end) }.map_err(explain)?;
    Ok(Some(range))
}

/// Windows copies the text of these messages between processes.
fn send(control: HWND, message: u32, first: usize, second: isize) -> Reply<usize> {
    let (mut answer, limit) = (0, ANSWER_TIME.as_millis() as u32);
    let sent = unsafe {
        SendMessageTimeoutW(
            control,
            message,
            WPARAM(first),
            LPARAM(second),
            SMTO_ABORTIFHUNG,
            limit,
            Some(&mut answer),
        )
    };
    if sent.0 == 0 { Err(HRESULT(UIA_E_TIMEOUT as i32).into()) } else { Ok(answer) }
}

/// The step that replaces those characters of an edit control, or else all, as typing would.
pub fn typing(
    element: &Element,
    characters: Option<Range<usize>>,
    new: &str,
) -> Result<Option<impl FnOnce() -> Reply<()> + use<>>> {
    let control = unsafe { element.CachedNativeWindowHandle() }.unwrap_or_default();
    let held = || {
        let mut units = vec![0u16; send(control, WM_GETTEXTLENGTH, 0, 0)? + 1];
        let length = send(control, WM_GETTEXT, units.len(), units.as_mut_ptr() as isize)?;
        Ok(String::from_utf16_lossy(&units[..length.min(units.len())]))
    };
    let ends = match characters {
        _ if control.is_invalid() => None,
        Some(characters) => {
            to_units(&held().map_err(explain)?, characters).map(|units| (units.start, units.end as isize))
        }
        None => Some((0, -1)),
    };
    let (new, can_be_undone) = (HSTRING::from(with_crlf(new)), 1);
    Ok(ends.map(|(start, end)| {
        move || {
            send(control, EM_SETSEL, start, end)?;
            send(control, EM_REPLACESEL, can_be_undone, new.as_ptr() as isize).map(drop)
        }
    }))
}
