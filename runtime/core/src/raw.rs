//! A window's tree as its system gave it, for a bug report.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Address, Rect, Window};

const VERSION: u32 = 1;

/// Under the system's own names. A password's value is never among the properties.
#[derive(Debug, Default, Serialize)]
pub struct RawElement {
    pub properties: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Self>,
    /// Why children are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<String>,
}

#[derive(Debug)]
pub struct RawTree {
    pub system: &'static str,
    pub root: RawElement,
    /// The properties that say what kind of thing an element is, and so hold nothing of the user's.
    pub structural: &'static [&'static str],
}

#[derive(Serialize)]
pub struct RawFile {
    version: u32,
    system: &'static str,
    app: String,
    bounds: Rect,
    root: RawElement,
}

impl RawFile {
    pub(crate) fn new(window: Window, mut tree: RawTree, with_text: bool) -> Self {
        if !with_text {
            leave_out_text(&mut tree.root, tree.structural, &mut HashMap::new());
        }
        Self {
            version: VERSION,
            system: tree.system,
            app: window.app,
            bounds: window.bounds,
            root: tree.root,
        }
    }
}

/// Equal texts get equal numbers, since a fault may lie in two things having one name.
fn leave_out_text(element: &mut RawElement, structural: &[&str], numbers: &mut HashMap<String, usize>) {
    for (name, value) in element.properties.iter_mut().filter(|(name, _)| !structural.contains(&&***name)) {
        let mut numbered = |text: String| {
            let next = numbers.len() + 1;
            format!("text {}", numbers.entry(text).or_insert(next))
        };
        match value {
            Value::String(text) if text.is_empty() => {}
            // Excel's cells are found by it.
            Value::String(text) if name == "AutomationId" && Address::parse(text).is_some() => {}
            Value::String(text) => *text = numbered(std::mem::take(text)),
            Value::Array(parts) => parts.retain(Value::is_number),
            // An amount is the user's too. 0 and 1 are a checkbox's states.
            Value::Number(number)
                if name.ends_with("Value") && !name.contains("Min") && !name.contains("Max") =>
            {
                *value = u8::from(number.as_f64() != Some(0.0)).into()
            }
            _ => {}
        }
    }
    element.children.iter_mut().for_each(|child| leave_out_text(child, structural, numbers));
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn without_text_only_the_shape_is_left() {
        let given = json!({
            "AXRole": "AXCell", "AXTitle": "Ada", "AXHelp": "Ada", "AXDescription": "", "AXValue": 1815.5,
            "AXMaxValue": 99, "AXSize": [8, 9], "AXDOMClassList": ["ada"], "AutomationId": "B7", "Name": "B7",
        });
        let mut element = RawElement { properties: given.as_object().unwrap().clone(), ..Default::default() };

        leave_out_text(&mut element, &["AXRole"], &mut HashMap::new());

        let left = json!({
            "AXRole": "AXCell", "AXTitle": "text 1", "AXHelp": "text 1", "AXDescription": "", "AXValue": 1,
            "AXMaxValue": 99, "AXSize": [8, 9], "AXDOMClassList": [], "AutomationId": "B7", "Name": "text 2",
        });
        assert_eq!(Value::from(element.properties), left);
    }
}
