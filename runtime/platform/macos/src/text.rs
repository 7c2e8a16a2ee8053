//! The text of a field or a document. Its offsets count UTF-16 units.

use std::ops::Range;

use computer_core::{Result, Text};
use computer_portable::text::{from_units, of_password, plain, to_units};

use crate::bus::Element;
use crate::system::Value;

pub fn read(element: &Element) -> Result<Text> {
    let [value, selection, selected, role, subrole, length] = element.get_all([
        "AXValue",
        "AXSelectedTextRange",
        "AXSelectedText",
        "AXRole",
        "AXSubrole",
        "AXNumberOfCharacters",
    ])?;
    let native = value.text().or(value.number().map(|number| number.to_string()));
    if subrole.text().as_deref() == Some("AXSecureTextField") {
        return Ok(of_password(&native.unwrap_or_default()));
    }
    // An empty field may have no value at all, and so may one that does not show it.
    let is_empty = length.number() == Some(0.0) && role.text().as_deref() != Some("AXComboBox");
    let withheld = native.is_none() && !is_empty;
    let native = native.unwrap_or_default();
    // The range may be an echo of what was set, so the selected text has to bear it out.
    let is_borne_out =
        |units: &Range<usize>| selected.text().is_none_or(|own| own.encode_utf16().count() == units.len());
    let selection =
        from_units(&native, selection.range().filter(is_borne_out).unwrap_or(usize::MAX..usize::MAX));
    Ok(Text { content: plain(&native), selection, gaps: false, withheld })
}

/// `None` if those characters cannot be selected.
pub fn selectable(element: &Element, characters: Range<usize>) -> Result<Option<Range<usize>>> {
    let units = to_units(&element.get("AXValue")?.text().unwrap_or_default(), characters);
    Ok(if element.can_set("AXSelectedTextRange")? { units } else { None })
}

pub fn select(element: &Element, units: Range<usize>) -> Result<()> {
    element.set("AXSelectedTextRange", Value::Range(units.start, units.len()))
}
