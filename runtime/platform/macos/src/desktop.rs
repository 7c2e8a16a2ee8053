//! The Dock and the menu extras.

use computer_core::{Result, Window};
use computer_portable::calls::ask;
use computer_portable::macos::coordinates::Scale;
use futures::future::join_all;
use tokio::time::timeout;

use crate::bus::Element;
use crate::displays::Displays;
use crate::system::{self, Running};
use crate::windows::LISTING_TIME;

const DOCK: &str = "com.apple.dock";

/// The Dock's list, or an application's own bar of extras.
pub fn element(pid: u32) -> Result<Option<Element>> {
    let [extras, children] = Element::application(pid).get_all_once(["AXExtrasMenuBar", "AXChildren"])?;
    let is_dock = system::bundle_identifier(pid).as_deref() == Some(DOCK);
    Ok(if is_dock { children.elements().into_iter().next() } else { extras.element() })
}

fn part(Running { pid, name, .. }: Running, scale: Scale) -> Result<Option<Window>> {
    let Some(holder) = element(pid)? else { return Ok(None) };
    let place = |item: Element| {
        let [position, size] = item.get_all(["AXPosition", "AXSize"]).ok()?;
        position.with_size(&size).filter(|own| own.width > 0.0).map(|own| scale.rect(own))
    };
    let bounds =
        holder.get("AXChildren")?.elements().into_iter().filter_map(place).reduce(|all, own| all.union(own));
    Ok(bounds.map(|bounds| Window {
        key: format!("desktop {pid}").into(),
        title: name.clone(),
        app: name,
        pid,
        bounds,
        of_desktop: true,
        ..Window::default()
    }))
}

/// One that is slow to answer is left out.
pub async fn parts() -> Result<Vec<Window>> {
    let scale = Displays::read()?.scale;
    let asked = system::workspace()?
        .applications
        .into_iter()
        .map(|app| timeout(LISTING_TIME * 2, ask(move || part(app, scale))));
    Ok(join_all(asked).await.into_iter().filter_map(|part| part.ok()?.ok()?).collect())
}
