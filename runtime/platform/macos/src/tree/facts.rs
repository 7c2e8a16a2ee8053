//! An element's attributes, most of which come in one round trip.

use computer_core::Result;
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::facts::{Facts, Flag};
use computer_portable::text::from_units;

use crate::bus::Element;
use crate::system::Value;

/// An attribute that only a web page's elements have.
pub const WEB_ONLY: &str = "AXDOMClassList";

#[rustfmt::skip]
pub const ATTRIBUTES: [&str; 24] = [
    "AXRole", "AXSubrole", "AXTitle", "AXDescription", "AXHelp", "AXPlaceholderValue", "AXTitleUIElement",
    "AXValue", "AXMinValue", "AXMaxValue", "AXPosition", "AXSize", "AXEnabled", "AXFocused", "AXSelected",
    "AXRequired", "AXInvalid", "AXElementBusy", "AXMenuItemMarkChar", "AXExpanded", "AXDisclosing",
    "AXDisclosureLevel", "AXIdentifier", WEB_ONLY,
];

/// Without its key and its children, and with the element that labels it.
pub fn read(element: &Element, scale: Scale) -> Result<(Facts, Option<Element>)> {
    #[rustfmt::skip]
    let [
        role, subrole, title, description, help, placeholder, label, value, least, most, position, size,
        enabled, focused, selected, required, invalid, busy, mark, expanded, disclosing, level, identifier,
        classes,
    ] = element.get_all(ATTRIBUTES)?;
    let said = |value: &Value| value.text().filter(|text| !text.is_empty());
    let area = position.with_size(&size);
    let is_thinner = |points| area.is_some_and(|own| own.width.min(own.height) < points);
    let flags = [
        (Flag::Web, classes.is_list()),
        (Flag::Clipped, classes.is_list() && is_thinner(1.5)),
        (Flag::Disabled, enabled.flag() == Some(false)),
        (Flag::Focused, focused.is_true()),
        (Flag::Selected, selected.is_true()),
        (Flag::Required, required.is_true()),
        (Flag::Invalid, said(&invalid).is_some_and(|how| how != "false")),
        (Flag::Busy, busy.is_true()),
        (Flag::FileName, said(&identifier).as_deref() == Some("saveAsNameTextField")),
        (Flag::Marked, said(&mark).is_some()),
    ];
    let mut facts = Facts {
        role: role.text().unwrap_or_default(),
        subrole: subrole.text().unwrap_or_default(),
        title: title.text().unwrap_or_default(),
        description: description.text().unwrap_or_default(),
        hint: said(&placeholder).or(help.text()).unwrap_or_default(),
        text: value.text(),
        number: value.number(),
        limits: least.number().zip(most.number()),
        expanded: disclosing.flag().or(expanded.flag()),
        level: level.number().unwrap_or(0.0) as i32,
        flags: flags.into_iter().filter_map(|(flag, holds)| holds.then_some(flag)).collect(),
        bounds: area.filter(|_| classes.is_list() || !is_thinner(0.5)).map(|area| scale.rect(area)),
        ..Facts::default()
    };
    if facts.takes_text() {
        add_editing(&mut facts, element)?;
    }
    Ok((facts, label.element()))
}

fn add_editing(facts: &mut Facts, field: &Element) -> Result<()> {
    if !field.can_set("AXValue")? && !field.can_set("AXSelectedText")? {
        facts.flags |= Flag::ReadOnly;
    }
    if facts.text.as_ref().is_some_and(|text| !text.is_empty()) {
        let [selected, range] = field.get_all(["AXSelectedText", "AXSelectedTextRange"])?;
        let start =
            range.range().map(|units| from_units(facts.text.as_deref().unwrap_or_default(), units).start);
        facts.selection = selected.text().filter(|text| !text.is_empty()).zip(start);
    }
    Ok(())
}
