//! Acting on an element through AT-SPI.

use computer_core::{Primitive, Result};
use futures::future::try_join_all;

use crate::bus::{ACTION, Bus, COMPONENT, Object};
use crate::text;
use crate::tree::sheet;

/// The names that are not translated, in the order of their indexes.
pub async fn names(bus: &Bus, object: &Object) -> Result<Vec<String>> {
    if !bus.offers(object, ACTION).await? {
        return Ok(vec![]);
    }
    let count: i32 = bus.get(object, ACTION, "NActions").await?.unwrap_or(0);
    let name = |index: i32| async move {
        Ok(bus.call(object, ACTION, "GetName", &index).await?.unwrap_or_default())
    };
    try_join_all((0..count).map(name)).await
}

/// Returns false if the element refused, and so nothing happened.
pub async fn perform(bus: &Bus, object: &Object, primitive: Primitive<'_>) -> Result<bool> {
    match primitive {
        Primitive::Press => invoke(bus, object, &["click", "press", "toggle", "jump"]).await,
        Primitive::Named(name) => invoke(bus, object, &[name]).await,
        Primitive::Expand(true) => invoke(bus, object, &["listitem.expand", "expand or contract"]).await,
        Primitive::Expand(false) => invoke(bus, object, &["listitem.collapse", "expand or contract"]).await,
        Primitive::Focus => focus(bus, object).await,
        Primitive::SetNumber(number) => bus.set_number(object, number).await,
        Primitive::SetText(content) => text::set(bus, object, content).await,
        Primitive::Replace(range, content) => text::replace(bus, object, range, content).await,
        Primitive::Select(range) => text::select(bus, object, range).await,
        Primitive::FocusCell(address) => focus(bus, &sheet::cell(bus, object, address).await?).await,
        Primitive::SetCellNumber(address, number) => {
            bus.set_number(&sheet::cell(bus, object, address).await?, number).await
        }
    }
}

pub async fn focus(bus: &Bus, object: &Object) -> Result<bool> {
    bus.order(object, COMPONENT, "GrabFocus", &()).await
}

async fn invoke(bus: &Bus, object: &Object, wanted: &[&str]) -> Result<bool> {
    let offered = names(bus, object).await?;
    match wanted.iter().find_map(|wanted| offered.iter().position(|name| name.eq_ignore_ascii_case(wanted))) {
        Some(index) => bus.order(object, ACTION, "DoAction", &(index as i32)).await,
        None => Ok(false),
    }
}
