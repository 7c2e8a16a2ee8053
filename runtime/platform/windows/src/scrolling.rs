//! Scrolling through patterns, and reaching the rows of a list that makes them only on request.

use computer_core::Result;
use computer_core::wire::Direction;
use computer_portable::MOST_LEVELS;
use computer_portable::windows::coordinates::{hidden_length, scrolled};
use windows::Win32::UI::Accessibility::*;

use crate::actions::{Step, harmless, with};
use crate::bus::{Bus, Element, Shared, explain, optional};
use crate::tree::facts;

/// Of the element and those above it in its window, the first that can move that way.
pub fn by(bus: &Bus, element: &Element, direction: Direction, lengths: f64) -> Result<Option<Step>> {
    let is_sideways = matches!(direction, Direction::Left | Direction::Right);
    let lengths = if matches!(direction, Direction::Left | Direction::Up) { -lengths } else { lengths };
    let mut element = element.clone();
    for _ in 0..MOST_LEVELS {
        if let Some(pane) = element.pattern::<IUIAutomationScrollPattern>(UIA_ScrollPatternId)? {
            let (percent, view) = unsafe {
                match is_sideways {
                    true => (pane.CurrentHorizontalScrollPercent(), pane.CurrentHorizontalViewSize()),
                    false => (pane.CurrentVerticalScrollPercent(), pane.CurrentVerticalViewSize()),
                }
            };
            if let Some(to) = scrolled(percent.map_err(explain)?, view.map_err(explain)?, lengths) {
                let (across, down) = if is_sideways {
                    (to, UIA_ScrollPatternNoScroll)
                } else {
                    (UIA_ScrollPatternNoScroll, to)
                };
                return Ok(Some(Step::of(move || unsafe { pane.SetScrollPercent(across, down) })));
            }
        }
        if facts::cached(&element).control == UIA_WindowControlTypeId.0 {
            break;
        }
        match optional(unsafe { bus.walker.GetParentElementBuildCache(&*element, &bus.requests.element) })? {
            Some(parent) => element = Shared(parent),
            None => break,
        }
    }
    Ok(None)
}

/// Down from its top.
pub fn to(pane: &Element, pixels: f64) -> Result<Option<Step>> {
    let facts = facts::cached(pane);
    let Some(hidden) = facts.bounds.zip(facts.view).and_then(|(own, view)| hidden_length(own, view)) else {
        return Ok(None);
    };
    with(pane, UIA_ScrollPatternId, move |own: IUIAutomationScrollPattern| unsafe {
        own.SetScrollPercent(UIA_ScrollPatternNoScroll, (pixels * 100.0 / hidden).clamp(0.0, 100.0))
    })
}

pub fn reveal(element: &Element) -> Result<Option<Step>> {
    with(element, UIA_ScrollItemPatternId, |own: IUIAutomationScrollItemPattern| unsafe {
        harmless(own.ScrollIntoView())
    })
}

/// The row of that name. One that is only a placeholder answers no question until it has been realized.
pub fn realized(list: &Element, name: &str) -> Result<Option<Element>> {
    let Some(rows) = list.pattern::<IUIAutomationItemContainerPattern>(UIA_ItemContainerPatternId)? else {
        return Ok(None);
    };
    let Some(row) = optional(unsafe { rows.FindItemByProperty(None, UIA_NamePropertyId, &name.into()) })?
    else {
        return Ok(None);
    };
    let row = Shared(row);
    if let Some(own) = row.pattern::<IUIAutomationVirtualizedItemPattern>(UIA_VirtualizedItemPatternId)? {
        unsafe { own.Realize() }.map_err(explain)?;
    }
    Ok(Some(row))
}
