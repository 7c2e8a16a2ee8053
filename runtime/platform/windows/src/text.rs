//! The text of a field or a document, through the Text pattern where it has one. Value may cut a long text.

use std::ops::Range;

use computer_core::{Code, Result, Text};
use computer_portable::text::{of_password, plain};
use computer_portable::windows::coordinates::seek;
use windows::Win32::UI::Accessibility::*;
use windows_core::Result as Reply;

use crate::bus::{Element, explain, optional};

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
