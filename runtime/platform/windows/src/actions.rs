//! Acting on an element through its patterns. All that has to be asked is asked first, and then one call acts.

use std::ops::Range;
use std::time::Duration;

use computer_core::{Performed, Primitive, Result};
use computer_portable::text::spliced;
use computer_portable::windows::facts::{Facts, Flag, Pattern};
use computer_portable::windows::routes::Editing;
use windows::Win32::Foundation::E_NOTIMPL;
use windows::Win32::UI::Accessibility::*;
use windows_core::{BSTR, Interface, Result as Reply};

use crate::bus::{Bus, Element, Shared, explain, listed};
use crate::tree::{facts, sheet};
use crate::{scrolling, text};

const NAMED: [(&str, Pattern); 4] = [
    ("toggle", Pattern::Toggle),
    ("select", Pattern::SelectionItem),
    ("invoke", Pattern::Invoke),
    ("default", Pattern::DefaultAction),
];

pub struct Step(Shared<Box<dyn FnOnce() -> Reply<()>>>);

impl Step {
    pub fn of(call: impl FnOnce() -> Reply<()> + 'static) -> Self {
        Self(Shared(Box::new(call)))
    }

    pub fn take(self) -> Result<()> {
        self.0.0().map_err(explain)
    }
}

/// For a step that does no harm twice, "not now" is a refusal like any other, and real input may follow.
pub fn harmless(answer: Reply<()>) -> Reply<()> {
    answer.map_err(
        |error| if error.code().0 as u32 == UIA_E_INVALIDOPERATION { E_NOTIMPL.into() } else { error },
    )
}

/// `None` if the element lacks the pattern.
pub fn with<T: Interface + 'static>(
    element: &Element,
    pattern: UIA_PATTERN_ID,
    call: impl FnOnce(T) -> Reply<()> + 'static,
) -> Result<Option<Step>> {
    Ok(element.pattern(pattern)?.map(|pattern| Step::of(move || call(pattern))))
}

pub fn names(element: &Element) -> Vec<String> {
    let facts = facts::cached(element);
    let offered = NAMED.iter().filter(|(_, pattern)| facts.offers(*pattern)).enumerate();
    // Beside a pattern, the default action only repeats it.
    let telling = offered.filter(|(before, (_, pattern))| *before == 0 || *pattern != Pattern::DefaultAction);
    telling.map(|(_, (name, _))| name.to_string()).collect()
}

pub fn nature(element: &Element, primitive: &Primitive) -> Performed {
    // Qt shows a button as pressed for a while, and acts only then.
    let presses = matches!(primitive, Primitive::Press | Primitive::Named(_));
    let lag =
        Duration::from_millis(if presses && facts::cached(element).framework == "Qt" { 110 } else { 0 });
    Performed { lag, may_echo: matches!(primitive, Primitive::SetNumber(_)) }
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
        Primitive::Scroll(direction, lengths) => scrolling::by(bus, element, direction, lengths),
        Primitive::Reveal => scrolling::reveal(element),
        Primitive::Realize(name) => {
            scrolling::realized(element, &name)?.map_or(Ok(None), |row| scrolling::reveal(&row))
        }
        // Excel's Value pattern echoes what it is given, and leaves the cell alone (mmarquee/ui-automation#39).
        Primitive::SetCellNumber(..) | Primitive::Insert(..) | Primitive::Direct(_) => Ok(None),
        Primitive::FocusCell(address) => named(&sheet::cell(bus, element, address)?, "select"),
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
        "default" => with(
            element,
            UIA_LegacyIAccessiblePatternId,
            |own: IUIAutomationLegacyIAccessiblePattern| unsafe { own.DoDefaultAction() },
        ),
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
        [] => scrolling::realized(combo, label)?.map_or(Ok(None), |option| named(&option, "select")),
        _ => Ok(None),
    }
}
