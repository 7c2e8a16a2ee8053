//! Acting on an element. All that has to be asked is asked first, and then one step acts.

use std::ops::Range;
use std::time::Duration;

use computer_core::wire::Direction;
use computer_core::{Performed, Primitive, Result};
use computer_portable::MOST_LEVELS;
use computer_portable::macos::coordinates::scrolled;
use computer_portable::macos::facts::action_name;

use crate::bus::Element;
use crate::system::Value;
use crate::tree::facts::WEB_ONLY;
use crate::tree::sheet;
use crate::{input, text};

/// Beyond this many characters, a paste is quicker than keys.
const MOST_POSTED: usize = 100;
/// How long posted keys may wait in their application's queue.
const POSTING_LAG: Duration = Duration::from_millis(100);

/// A row has no action for this.
const SELECT: &str = "select";
/// The identifiers of the system's file panels.
const PANELS: [&str; 3] = ["save-panel", "open-panel", "GoToWindow"];

pub struct Step {
    pub act: Box<dyn FnOnce() -> Result<()> + Send>,
    pub performed: Performed,
}

fn step(act: impl FnOnce() -> Result<()> + Send + 'static) -> Option<Step> {
    Some(Step { act: Box::new(act), performed: Performed::default() })
}

/// For an attribute that is read back as it was set.
fn echoing(step: Option<Step>) -> Option<Step> {
    step.map(|step| Step { performed: Performed { may_echo: true, ..step.performed }, ..step })
}

pub fn names(element: &Element) -> Result<Vec<String>> {
    let own = element.actions()?.into_iter().map(|action| action_name(&action));
    Ok(own.chain(element.can_set("AXSelected")?.then(|| SELECT.into())).collect())
}

/// `None` if the element cannot do it.
pub fn prepare(element: &Element, primitive: Primitive) -> Result<Option<Step>> {
    let own = element.clone();
    match primitive {
        Primitive::Press => perform(own, "press"),
        Primitive::Named(name) if name == SELECT => switch(own, "AXSelected", true),
        Primitive::Named(name) => perform(own, &name),
        Primitive::Choose(label) => choose(element, &label),
        Primitive::Focus => switch(own, "AXFocused", true),
        Primitive::Expand(open) => match element.get("AXRole")?.text().as_deref() {
            Some("AXRow") => switch(own, "AXDisclosing", open).map(echoing),
            Some("AXDisclosureTriangle") => perform(own, "press"),
            // An open menu or list would take the keyboard from the person.
            _ => Ok(None),
        },
        Primitive::SetText(content) => match text::read(element)? {
            held if held.withheld => Ok(None),
            held => replace(own, 0..held.content.chars().count(), content),
        },
        Primitive::SetNumber(number) => set_number(own, number).map(echoing),
        Primitive::Replace(range, content) => replace(own, range, content),
        Primitive::Select(range) => {
            Ok(text::selectable(element, range)?.and_then(|units| step(move || text::select(&own, units))))
        }
        Primitive::Scroll(direction, lengths) => scroll(own, direction, lengths),
        Primitive::Reveal => perform(own, "scroll to visible"),
        // A cell's value would be read back whether or not the sheet took it. So a cell gets a paste.
        Primitive::SetCellNumber(..) => Ok(None),
        Primitive::Realize(_) | Primitive::Insert(..) | Primitive::Direct(_) => Ok(None),
        Primitive::FocusCell(address) => switch(sheet::cell(element, address)?.0, "AXFocused", true),
    }
}

fn perform(element: Element, name: &str) -> Result<Option<Step>> {
    let action = element.actions()?.into_iter().find(|action| action_name(action) == name);
    Ok(action.and_then(|action| step(move || element.perform(&action))))
}

/// Many applications answer that they have set what cannot be set.
fn set(element: Element, attribute: &'static str, value: Value) -> Result<Option<Step>> {
    Ok(if element.can_set(attribute)? { step(move || element.set(attribute, value)) } else { None })
}

fn switch(element: Element, attribute: &'static str, on: bool) -> Result<Option<Step>> {
    set(element, attribute, Value::Flag(on))
}

fn set_number(element: Element, number: f64) -> Result<Option<Step>> {
    set(element, "AXValue", Value::Number(number))
}

/// Through the field's selection, or by keys that are posted to its process. Never through its value, which
/// would show the text without the application taking it for an edit.
fn replace(element: Element, range: Range<usize>, content: String) -> Result<Option<Step>> {
    let [role, subrole, classes] = element.get_all(["AXRole", "AXSubrole", WEB_ONLY])?;
    let is_password = subrole.text().as_deref() == Some("AXSecureTextField");
    let Some(units) = text::selectable(&element, range)?.filter(|_| !is_password) else { return Ok(None) };
    let focus = Element::application(element.pid()).get("AXFocusedUIElement")?.element();
    let has_focus = focus.as_ref() == Some(&element);
    // A field of one line has a selection only while it is being edited, and a web page's ignores this.
    let has_editor = (has_focus || role.text().as_deref() == Some("AXTextArea")) && !classes.is_list();
    if has_editor && element.can_set("AXSelectedText")? {
        return Ok(step(move || {
            text::select(&element, units)?;
            element.set("AXSelectedText", Value::Text(content))
        }));
    }
    // A line break or a tab would be a command.
    let is_plain =
        (1..=MOST_POSTED).contains(&content.chars().count()) && !content.contains(char::is_control);
    if !(has_focus && is_plain) || is_in_a_panel(element.clone())? {
        return Ok(None);
    }
    let post = move || text::select(&element, units).and_then(|()| input::post_text(element.pid(), &content));
    Ok(Some(Step { act: Box::new(post), performed: Performed { lag: POSTING_LAG, may_echo: false } }))
}

/// Another process draws it, so keys that are posted to the application go elsewhere.
fn is_in_a_panel(mut element: Element) -> Result<bool> {
    for _ in 0..MOST_LEVELS {
        let [identifier, parent] = element.get_all(["AXIdentifier", "AXParent"])?;
        if identifier.text().is_some_and(|own| PANELS.contains(&&*own)) {
            return Ok(true);
        }
        let Some(parent) = parent.element() else { break };
        element = parent;
    }
    Ok(false)
}

/// Few pop-up buttons list their items while they are closed.
fn choose(button: &Element, label: &str) -> Result<Option<Step>> {
    let Some(menu) = button.list("AXChildren", 0..1)?.pop() else { return Ok(None) };
    let mut options = menu.get("AXChildren")?.elements();
    options.retain(|option| {
        let read = option.get_all(["AXTitle", "AXEnabled"]);
        read.is_ok_and(|[title, enabled]| title.text().as_deref() == Some(label) && enabled.is_true())
    });
    match &options[..] {
        [option] => perform(option.clone(), "press"),
        _ => Ok(None),
    }
}

/// Of the element and those above it, the first that has a scroll bar for that direction.
fn scroll(mut element: Element, direction: Direction, lengths: f64) -> Result<Option<Step>> {
    let is_sideways = matches!(direction, Direction::Left | Direction::Right);
    let lengths = if matches!(direction, Direction::Left | Direction::Up) { -lengths } else { lengths };
    let length = |size| match size {
        Value::Size(width, height) => Some(if is_sideways { width } else { height }),
        _ => None,
    };
    let bar = if is_sideways { "AXHorizontalScrollBar" } else { "AXVerticalScrollBar" };
    for _ in 0..MOST_LEVELS {
        let [bar, size, contents, parent] = element.get_all([bar, "AXSize", "AXContents", "AXParent"])?;
        if let (Some(bar), [content]) = (bar.element(), &contents.elements()[..])
            && let (Some(pane), Some(content)) = (length(size), length(content.get("AXSize")?))
            && let Some(to) =
                bar.get("AXValue")?.number().and_then(|value| scrolled(value, pane, content, lengths))
        {
            return set_number(bar, to);
        }
        let Some(parent) = parent.element() else { break };
        element = parent;
    }
    Ok(None)
}
