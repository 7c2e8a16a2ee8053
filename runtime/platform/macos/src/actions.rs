//! Acting on an element. All that has to be asked is asked first, and then one step acts.

use std::ops::Range;
use std::time::Duration;

use computer_core::wire::Direction;
use computer_core::{Primitive, Result};
use computer_portable::MOST_LEVELS;
use computer_portable::macos::coordinates::scrolled;
use computer_portable::macos::facts::action_name;
use objc2_core_foundation::{CFBoolean, CFNumber, CFString, CGSize};

use crate::bus::Element;
use crate::tree::facts::WEB_ONLY;
use crate::tree::sheet;
use crate::value::Value;
use crate::{input, text};

/// Beyond this many characters, a paste is quicker than keys.
const MOST_POSTED: usize = 100;
/// How long posted keys may wait in their application's queue.
const POSTING_LAG: Duration = Duration::from_millis(100);

pub struct Step {
    pub act: Box<dyn FnOnce() -> Result<()> + Send>,
    pub lag: Duration,
}

fn step(act: impl FnOnce() -> Result<()> + Send + 'static) -> Option<Step> {
    Some(Step { act: Box::new(act), lag: Duration::ZERO })
}

/// `None` if the element cannot do it.
pub fn prepare(element: &Element, primitive: Primitive) -> Result<Option<Step>> {
    let own = element.clone();
    match primitive {
        Primitive::Press => perform(own, "press"),
        Primitive::Named(name) => perform(own, &name),
        Primitive::Choose(label) => choose(element, &label),
        Primitive::Focus => switch(own, "AXFocused", true),
        Primitive::Expand(open) => match element.get("AXRole")?.text().as_deref() {
            Some("AXRow") => switch(own, "AXDisclosing", open),
            Some("AXDisclosureTriangle") => perform(own, "press"),
            // An open menu or list would take the keyboard from the person.
            _ => Ok(None),
        },
        Primitive::SetText(content) => match text::read(element)? {
            held if held.withheld => Ok(None),
            held => replace(own, 0..held.content.chars().count(), content),
        },
        Primitive::SetNumber(number) => set_number(own, number),
        Primitive::Replace(range, content) => replace(own, range, content),
        Primitive::Select(range) => {
            Ok(text::selectable(element, range)?.and_then(|units| step(move || text::select(&own, units))))
        }
        Primitive::Scroll(direction, lengths) => scroll(own, direction, lengths),
        Primitive::Reveal => perform(own, "scroll to visible"),
        Primitive::Insert(..) | Primitive::Direct(_) => Ok(None),
        Primitive::FocusCell(address) => switch(sheet::cell(element, address)?.0, "AXFocused", true),
        Primitive::SetCellNumber(address, number) => set_number(sheet::cell(element, address)?.0, number),
    }
}

fn perform(element: Element, name: &str) -> Result<Option<Step>> {
    let action = element.actions()?.into_iter().find(|action| action_name(action) == name);
    Ok(action.and_then(|action| step(move || element.perform(&action))))
}

/// Many applications answer that they have set what cannot be set.
fn set(
    element: Element,
    attribute: &'static str,
    value: impl FnOnce() -> Value + Send + 'static,
) -> Result<Option<Step>> {
    Ok(if element.can_set(attribute)? { step(move || element.set(attribute, value())) } else { None })
}

fn switch(element: Element, attribute: &'static str, on: bool) -> Result<Option<Step>> {
    set(element, attribute, move || Value::of(CFBoolean::new(on)))
}

fn set_number(element: Element, number: f64) -> Result<Option<Step>> {
    set(element, "AXValue", move || Value::of(&*CFNumber::new_f64(number)))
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
            element.set("AXSelectedText", Value::of(&*CFString::from_str(&content)))
        }));
    }
    // A line break or a tab would be a command.
    let is_plain =
        (1..=MOST_POSTED).contains(&content.chars().count()) && !content.contains(char::is_control);
    let post = move || text::select(&element, units).and_then(|()| input::post_text(element.pid(), &content));
    Ok((has_focus && is_plain).then(|| Step { act: Box::new(post), lag: POSTING_LAG }))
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
    let length = |size: Value| {
        size.unpacked().map(|CGSize { width, height }| if is_sideways { width } else { height })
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
