//! A window's tree as the accessibility API gives it.

use std::collections::HashSet;
use std::time::Instant;

use computer_core::{RawElement, RawTree, Result, Window};
use computer_portable::calls::READING_TIME;
use computer_portable::{MOST_LEVELS, MOST_NODES, MOST_ROWS};
use serde_json::json;

use super::facts::ATTRIBUTES;
use crate::bus::Element;
use crate::system::Value;
use crate::windows;

pub fn read(window: &Window) -> Result<Option<RawTree>> {
    let Some(frame) = windows::element(window)? else { return Ok(None) };
    let root = element(&frame, 0, &mut HashSet::new(), Instant::now() + READING_TIME);
    Ok(Some(RawTree { system: "macos", root, structural: &["AXRole", "AXSubrole", "AXInvalid", "Actions"] }))
}

fn plain(value: Value) -> Option<serde_json::Value> {
    Some(match value {
        Value::Missing | Value::Element(_) => return None,
        Value::Text(text) => json!(text),
        Value::Flag(flag) => json!(flag),
        Value::Number(number) => json!(number),
        Value::Point(first, second) | Value::Size(first, second) => json!([first, second]),
        Value::Range(start, length) => json!([start, length]),
        Value::List(items) => items.into_iter().filter_map(plain).collect(),
    })
}

fn element(own: &Element, level: usize, seen: &mut HashSet<Element>, deadline: Instant) -> RawElement {
    let mut raw = RawElement::default();
    let mut fill = || {
        let named = ATTRIBUTES.into_iter().zip(own.get_all(ATTRIBUTES)?);
        raw.properties = named.filter_map(|(name, value)| Some((name.into(), plain(value)?))).collect();
        if raw.properties.get("AXSubrole").is_some_and(|subrole| subrole == "AXSecureTextField") {
            raw.properties.remove("AXValue");
        }
        // An application's own actions are named in its own words.
        let actions = own.actions()?.into_iter().filter(|action| action.starts_with("AX"));
        raw.properties.insert("Actions".into(), actions.collect());
        if !seen.insert(own.clone()) {
            return Ok(Some("listed before".into()));
        }
        if seen.len() >= MOST_NODES || level >= MOST_LEVELS || Instant::now() > deadline {
            return Ok(Some("a limit".into()));
        }
        let children = own.list("AXChildren", 0..MOST_ROWS)?;
        raw.children = children.iter().map(|child| element(child, level + 1, seen, deadline)).collect();
        Result::Ok((children.len() == MOST_ROWS).then(|| "a limit".into()))
    };
    let cut = fill().unwrap_or_else(|error| Some(error.message));
    RawElement { cut, ..raw }
}
