//! Acting on an element through its patterns. All that has to be asked is asked first, and then one call acts.

use std::ops::Range;
use std::time::Duration;

use computer_core::wire::Direction;
use computer_core::{Primitive, Result};
use computer_portable::MOST_LEVELS;
use computer_portable::text::spliced;
use computer_portable::windows::coordinates::scrolled;
use computer_portable::windows::facts::{Facts, Flag, Pattern};
use computer_portable::windows::routes::Editing;
use windows::Win32::Foundation::E_NOTIMPL;
use windows::Win32::UI::Accessibility::*;
use windows_core::{BSTR, Interface, Result as Reply};

use crate::bus::{Bus, Element, Shared, explain, listed, optional};
use crate::text;
use crate::tree::{facts, sheet};

const NAMED: [(&str, Pattern); 3] =
    [("toggle", Pattern::Toggle), ("select", Pattern::SelectionItem), ("invoke", Pattern::Invoke)];

pub struct Step(Shared<Box<dyn FnOnce() -> Reply<()>>>);

impl Step {
    fn of(call: impl FnOnce() -> Reply<()> + 'static) -> Self {
        Self(Shared(Box::new(call)))
    }

    pub fn take(self) -> Result<()> {
        self.0.0().map_err(explain)
    }
}

/// For a step that does no harm twice, "not now" is a refusal like any other, and real input may follow.
fn harmless(answer: Reply<()>) -> Reply<()> {
    answer.map_err(
        |error| if error.code().0 as u32 == UIA_E_INVALIDOPERATION { E_NOTIMPL.into() } else { error },
    )
}

/// `None` if the element lacks the pattern.
fn with<T: Interface + 'static>(
    element: &Element,
    pattern: UIA_PATTERN_ID,
    call: impl FnOnce(T) -> Reply<()> + 'static,
) -> Result<Option<Step>> {
    Ok(element.pattern(pattern)?.map(|pattern| Step::of(move || call(pattern))))
}

pub fn names(element: &Element) -> Vec<String> {
    let facts = facts::cached(element);
    NAMED.iter().filter(|(_, pattern)| facts.offers(*pattern)).map(|(name, _)| name.to_string()).collect()
}

/// Qt shows a button as pressed for a while, and acts only then.
pub fn lag(element: &Element, primitive: &Primitive) -> Duration {
    let presses = matches!(primitive, Primitive::Press | Primitive::Named(_));
    Duration::from_millis(if presses && facts::cached(element).framework == "Qt" { 110 } else { 0 })
}

/// `None` if the element cannot do it.
pub fn prepare(bus: &Bus, element: &Element, primitive: Primitive) -> Result<Option<Step>> {
    let facts = facts::cached(element);
    match primitive {
        Primitive::Press => {
            let name = NAMED.iter().find(|(_, pattern)| Some(*pattern) == facts.press());
            name.map_or(Ok(None), |(name, _)| named(element, name))
        }
        Primitive::Named(name) => named(element, &name),
        Primitive::Choose(label) => choose(bus, element, &facts, &label),
        Primitive::Focus => {
            let element = element.clone();
            Ok(Some(Step::of(move || harmless(unsafe { element.SetFocus() }))))
        }
        // An open menu or list would take the keyboard from the person.
        Primitive::Expand(_)
            if [UIA_MenuItemControlTypeId.0, UIA_ComboBoxControlTypeId.0].contains(&facts.control) =>
        {
            Ok(None)
        }
        Primitive::Expand(open) => with(
            element,
            UIA_ExpandCollapsePatternId,
            move |own: IUIAutomationExpandCollapsePattern| unsafe {
                if open { own.Expand() } else { own.Collapse() }
            },
        ),
        Primitive::SetText(content) => edit(element, &facts, None, &content),
        Primitive::Replace(range, content) => edit(element, &facts, Some(range), &content),
        Primitive::Select(range) => {
            Ok(text::range(element, range)?
                .map(|range| Step::of(move || harmless(unsafe { range.Select() }))))
        }
        Primitive::SetNumber(number) => {
            with(element, UIA_RangeValuePatternId, move |own: IUIAutomationRangeValuePattern| unsafe {
                own.SetValue(number)
            })
        }
        Primitive::Scroll(direction, lengths) => scroll(bus, element, direction, lengths),
        Primitive::Reveal => {
            with(element, UIA_ScrollItemPatternId, |own: IUIAutomationScrollItemPattern| unsafe {
                harmless(own.ScrollIntoView())
            })
        }
        Primitive::Insert(..) | Primitive::Direct(_) => Ok(None),
        Primitive::FocusCell(address) => named(&sheet::cell(bus, element, address)?, "select"),
        // A cell takes text, which the sheet reads by its own language's rules.
        Primitive::SetCellNumber(_, number) if number.fract() != 0.0 => Ok(None),
        Primitive::SetCellNumber(address, number) => {
            set_value(&sheet::cell(bus, element, address)?, &number.to_string())
        }
    }
}

fn named(element: &Element, name: &str) -> Result<Option<Step>> {
    match name {
        "invoke" => {
            with(element, UIA_InvokePatternId, |own: IUIAutomationInvokePattern| unsafe { own.Invoke() })
        }
        "toggle" => {
            with(element, UIA_TogglePatternId, |own: IUIAutomationTogglePattern| unsafe { own.Toggle() })
        }
        "select" => {
            with(element, UIA_SelectionItemPatternId, |own: IUIAutomationSelectionItemPattern| unsafe {
                own.Select()
            })
        }
        _ => Ok(None),
    }
}

fn set_value(element: &Element, content: &str) -> Result<Option<Step>> {
    let content = BSTR::from(content);
    with(element, UIA_ValuePatternId, move |own: IUIAutomationValuePattern| unsafe { own.SetValue(&content) })
}

/// Replaces those characters, or else all.
fn edit(
    element: &Element,
    facts: &Facts,
    range: Option<Range<usize>>,
    content: &str,
) -> Result<Option<Step>> {
    match (facts.editing(), range) {
        (Some(Editing::Messages), range) => Ok(text::typing(element, range, content)?.map(Step::of)),
        (Some(Editing::Value), None) => set_value(element, content),
        // Setting several lines anew would lose their formatting and their undo.
        (Some(Editing::Value), Some(range)) if !(facts.is_multiline(1.0) || facts.has(Flag::Password)) => {
            spliced(&text::read(element)?.content, range, content)
                .map_or(Ok(None), |whole| set_value(element, &whole))
        }
        _ => Ok(None),
    }
}

fn choose(bus: &Bus, combo: &Element, facts: &Facts, label: &str) -> Result<Option<Step>> {
    if !facts.takes_a_choice() {
        return Ok(None);
    }
    let is_named = unsafe { bus.automation.CreatePropertyCondition(UIA_NamePropertyId, &label.into()) }
        .map_err(explain)?;
    match &listed(unsafe { combo.FindAll(TreeScope_Children, &is_named) })?[..] {
        [option] => named(option, "select"),
        _ => Ok(None),
    }
}

/// Of the element and those above it in its window, the first that can move that way.
fn scroll(bus: &Bus, element: &Element, direction: Direction, lengths: f64) -> Result<Option<Step>> {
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
