//! A window's tree as AT-SPI gives it.

use computer_core::{RawElement, RawTree, Result};
use computer_portable::{MOST_LEVELS, MOST_NODES, MOST_ROWS};
use serde_json::json;

use crate::bus::{ACCESSIBLE, Bus, Object};

pub async fn read(bus: &Bus, frame: &Object) -> Result<RawTree> {
    let root = element(bus, frame, 0, &mut 0).await?;
    Ok(RawTree { system: "linux", root, structural: &["RoleName", "Interfaces"] })
}

async fn element(bus: &Bus, object: &Object, level: usize, count: &mut usize) -> Result<RawElement> {
    let (role, role_name, name, states, interfaces, extents, children) = tokio::try_join!(
        bus.call::<u32>(object, ACCESSIBLE, "GetRole", &()),
        bus.call::<String>(object, ACCESSIBLE, "GetRoleName", &()),
        bus.name(object),
        bus.call::<Vec<u32>>(object, ACCESSIBLE, "GetState", &()),
        bus.call::<Vec<String>>(object, ACCESSIBLE, "GetInterfaces", &()),
        bus.extents(object, bus.toolkit(object).await?),
        bus.get::<i32>(object, ACCESSIBLE, "ChildCount"),
    )?;
    let properties = [
        ("Role", json!(role)),
        ("RoleName", json!(role_name)),
        ("Name", json!(name)),
        ("State", json!(states)),
        ("Interfaces", json!(interfaces)),
        ("Extents", json!(extents.map(|own| [own.x, own.y, own.width, own.height]))),
        ("ChildCount", json!(children)),
    ];
    let properties = properties.into_iter().map(|(name, value)| (name.into(), value)).collect();
    let mut own = RawElement { properties, ..RawElement::default() };
    *count += 1;
    // Calc's sheet has billions of children.
    if children.unwrap_or(0) as usize > MOST_ROWS || level >= MOST_LEVELS || *count >= MOST_NODES {
        return Ok(RawElement { cut: Some("a limit".into()), ..own });
    }
    for child in bus.children(object).await? {
        own.children.push(Box::pin(element(bus, &child, level + 1, count)).await?);
    }
    Ok(own)
}
