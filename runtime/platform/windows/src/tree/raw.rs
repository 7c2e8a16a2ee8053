//! A window's tree as UI Automation gives it. It is read a level at a time, since it may be the kind that
//! chokes a round trip.

use std::time::Instant;

use computer_core::{RawElement, RawTree, Result};
use computer_portable::calls::READING_TIME;
use computer_portable::windows::facts::Flag;
use computer_portable::{MOST_LEVELS, MOST_NODES};
use serde_json::{Map, Value, json};
use windows::Win32::UI::Accessibility::*;

use super::Identity;
use super::facts::{self, Cache, PROPERTIES};
use super::table::may_be_large;
use crate::bus::{Bus, Element, listed};
use crate::text;

struct Reader<'a> {
    bus: &'a Bus,
    deadline: Instant,
    count: usize,
    ancestors: Vec<Identity>,
}

pub fn read(bus: &Bus, window: usize) -> Result<RawTree> {
    let mut reader = Reader { bus, deadline: Instant::now() + READING_TIME, count: 0, ancestors: vec![] };
    let root = reader.element(&bus.root(window, &bus.requests.element)?, false);
    Ok(RawTree { system: "windows", root, structural: &["ClassName", "FrameworkId", "AriaRole"] })
}

fn properties(element: &Element) -> Map<String, Value> {
    let (cache, facts) = (Cache(element), facts::cached(element));
    let value = |id| match id {
        _ if id == UIA_RuntimeIdPropertyId => Some(json!(facts::runtime_id(element))),
        _ if id == UIA_BoundingRectanglePropertyId => {
            facts.bounds.map(|own| json!([own.x, own.y, own.width, own.height]))
        }
        _ if id == UIA_ValueValuePropertyId && facts.has(Flag::Password) => None,
        _ => (cache.text(id).map(Value::from))
            .or_else(|| cache.flag(id).map(Value::from))
            .or_else(|| cache.whole(id).map(Value::from))
            .or_else(|| cache.number(id).map(Value::from)),
    };
    let short = |name: &str| name.trim_start_matches("UIA_").trim_end_matches("PropertyId").to_owned();
    let has_only_text = facts.is_textbox() && facts.value.is_none() && !facts.has(Flag::Password);
    let text = has_only_text
        .then(|| text::read(element).ok())
        .flatten()
        .map(|own| ("Text".into(), own.content.into()));
    PROPERTIES.iter().filter_map(|&(name, id)| Some((short(name), value(id)?))).chain(text).collect()
}

impl Reader<'_> {
    fn element(&mut self, element: &Element, is_in_sheet: bool) -> RawElement {
        let mut own = RawElement { properties: properties(element), ..RawElement::default() };
        self.count += 1;
        let is_too_much = self.count >= MOST_NODES || self.ancestors.len() >= MOST_LEVELS;
        let facts = facts::cached(element);
        let is_endless = may_be_large(&facts, element) && !is_in_sheet;
        let identity = Identity::of(&facts::runtime_id(element), &facts);
        if identity.is_among(&self.ancestors) {
            own.cut = Some("a loop".into());
        } else if is_too_much || is_endless || Instant::now() > self.deadline {
            own.cut = Some("a limit".into());
        } else {
            let level = element.updated(&self.bus.requests.children);
            self.ancestors.push(identity);
            match level.and_then(|level| listed(unsafe { level.GetCachedChildren() })) {
                Ok(children) => {
                    own.children = children
                        .iter()
                        .map(|child| self.element(child, is_in_sheet || facts.is_sheet()))
                        .collect()
                }
                Err(error) => own.cut = Some(error.message),
            }
            self.ancestors.pop();
        }
        own
    }
}
