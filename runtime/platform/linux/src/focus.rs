//! Which of an application's frames has the keyboard, where no compositor says and the toolkit half does.

use computer_core::Result;
use futures::FutureExt;
use futures::future::{BoxFuture, try_join_all};

use crate::bus::{Bus, Object, Toolkit};
use crate::tree::facts::{Facts, Flag, Flags, Kind};
use crate::windows::Frame;

/// The focus is not looked for beyond these.
const MOST_LEVELS: usize = 30;
const MOST_CHILDREN: usize = 40;

/// `earlier` is the one that had it last. `may_search` allows the reading of whole dialogs.
pub async fn active_frame(
    bus: &Bus,
    root: &Object,
    all: &[Frame],
    earlier: Option<&Object>,
    may_search: bool,
) -> Result<Option<Object>> {
    let windows = || all.iter().filter(|frame| frame.is_window());
    let earlier = windows().find(|frame| Some(&frame.object) == earlier);
    let active = match (all.iter().find(|frame| frame.facts.has(Flag::Active)), bus.toolkit(root).await?) {
        (Some(frame), _) if frame.is_window() => Some(frame),
        // While a list or a menu of GTK 3 has the keyboard, its window is not active.
        (Some(_), _) => earlier.or(windows().next_back()),
        (_, Toolkit::Gtk3 | Toolkit::LibreOffice) if earlier.is_some() && is_in_menu(bus, root).await? => {
            earlier
        }
        // GTK 4.8 never calls a dialog active, but only an active window has anything focused.
        (_, Toolkit::Gtk4) if may_search => {
            let dialogs: Vec<_> = windows().filter(|frame| frame.facts.kind != Kind::FRAME).collect();
            let holds =
                try_join_all(dialogs.iter().map(|own| holds_focus(bus, own.object.clone(), 0))).await?;
            dialogs.into_iter().zip(holds).find_map(|(dialog, holds)| holds.then_some(dialog))
        }
        _ => None,
    };
    Ok(active.map(|frame| frame.object.clone()))
}

async fn is_in_menu(bus: &Bus, root: &Object) -> Result<bool> {
    let latest = bus.peer(root.bus_name()).highlighted.lock().clone();
    let is_open = |item: &Facts| {
        let is_item = item.kind == Kind::MENU || item.kind.role().is_menu_item();
        is_item && item.has(Flag::Selected) && item.has(Flag::Showing)
    };
    Ok(try_join_all(latest.iter().map(|object| Facts::read(bus, object))).await?.iter().any(is_open))
}

fn holds_focus(bus: &Bus, object: Object, depth: usize) -> BoxFuture<'_, Result<bool>> {
    async move {
        let flags = Flags::read(bus, &object).await?.unwrap_or_default();
        if flags.has(Flag::Focused) || !flags.has(Flag::Visible) || depth == MOST_LEVELS {
            return Ok(flags.has(Flag::Focused));
        }
        let children = bus.children(&object).await?.into_iter().take(MOST_CHILDREN);
        Ok(try_join_all(children.map(|child| holds_focus(bus, child, depth + 1))).await?.contains(&true))
    }
    .boxed()
}
