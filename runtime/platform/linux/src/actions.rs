//! Acting on an element through AT-SPI.

use std::time::Duration;

use computer_core::{Primitive, Result, Role};
use futures::future::try_join_all;

use crate::bus::{ACCESSIBLE, ACTION, Bus, COMPONENT, Object, SELECTION, Toolkit};
use crate::tree::facts::{Facts, Flag, Kind};
use crate::tree::sheet;
use crate::{gtk3_actions, text};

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
pub async fn perform(bus: &Bus, object: &Object, primitive: Primitive) -> Result<bool> {
    match primitive {
        Primitive::Press => press(bus, object).await,
        Primitive::Choose(label) => choose(bus, object, &label).await,
        Primitive::Named(name) => invoke(bus, object, &[&name]).await,
        Primitive::Expand(true) => invoke(bus, object, &["listitem.expand", "expand or contract"]).await,
        Primitive::Expand(false) => invoke(bus, object, &["listitem.collapse", "expand or contract"]).await,
        Primitive::Focus => focus(bus, object).await,
        Primitive::SetNumber(number) => bus.set_number(object, number).await,
        Primitive::SetText(content) => text::set(bus, object, &content).await,
        Primitive::Replace(range, content) => text::replace(bus, object, range, &content).await,
        Primitive::Insert(at, line) => text::insert(bus, object, at, &line).await,
        Primitive::Select(range) => {
            *bus.peer(object.bus_name()).selected.lock() = Some(object.clone());
            text::select(bus, object, range).await
        }
        Primitive::Scroll(..) | Primitive::Reveal | Primitive::Realize(_) | Primitive::Direct(_) => Ok(false),
        Primitive::FocusCell(address) => focus(bus, &sheet::cell(bus, object, address).await?).await,
        Primitive::SetCellNumber(address, number) => {
            bus.set_number(&sheet::cell(bus, object, address).await?, number).await
        }
    }
}

/// Qt and GTK 4 show a button as pressed for a while, and act only then.
pub fn lag(toolkit: Toolkit, primitive: &Primitive) -> Duration {
    Duration::from_millis(match (toolkit, primitive) {
        (Toolkit::Qt, Primitive::Press | Primitive::Named(_)) => 110,
        (Toolkit::Gtk4, Primitive::Press | Primitive::Named(_)) => 260,
        _ => 0,
    })
}

async fn press(bus: &Bus, object: &Object) -> Result<bool> {
    let opening = ["show menu", "showmenu"];
    if would_leave_its_menu_open(bus, object).await? {
        return invoke(bus, object, &opening).await;
    }
    if invoke(
        bus,
        object,
        &[&["click", "press", "toggle", "jump", "check", "uncheck", "switch"], &opening[..]].concat(),
    )
    .await?
    {
        return Ok(true);
    }
    // GTK's tabs have no action.
    if Facts::read(bus, object).await?.kind.role() != Role::Tab {
        return Ok(false);
    }
    let list = bus.parent(object).await?;
    let index: Option<i32> = bus.call(object, ACCESSIBLE, "GetIndexInParent", &()).await?;
    match list.zip(index) {
        Some((list, index)) => select_child(bus, &list, index).await,
        None => Ok(false),
    }
}

/// Qt and Java run a command, and do not close the menu that it is in.
async fn would_leave_its_menu_open(bus: &Bus, object: &Object) -> Result<bool> {
    let open = match bus.toolkit(object).await? {
        Toolkit::Qt => Flag::Showing,
        Toolkit::Java => Flag::Checked,
        _ => return Ok(false),
    };
    let Some(parent) = bus.parent(object).await? else { return Ok(false) };
    let parent = Facts::read(bus, &parent).await?;
    let is_context_menu = parent.kind == Kind::POPUP_MENU && parent.has(Flag::Showing);
    Ok(is_context_menu || (parent.kind.role() == Role::Menu && parent.has(open)))
}

/// Only GTK 3 lists a closed combo box's options, and takes the choice of one.
async fn choose(bus: &Bus, combo: &Object, label: &str) -> Result<bool> {
    let is_gtk3 = bus.toolkit(combo).await? == Toolkit::Gtk3;
    let Some(menu) = bus.children(combo).await?.into_iter().next().filter(|_| is_gtk3) else {
        return Ok(false);
    };
    let options = bus.children(&menu).await?;
    let options = try_join_all(options.iter().map(|option| Facts::read(bus, option))).await?;
    let is_it = |(_, option): &(i32, &Facts)| option.name == label && option.has(Flag::Sensitive);
    match (0..).zip(&options).filter(is_it).collect::<Vec<_>>()[..] {
        [(index, _)] => select_child(bus, combo, index).await,
        _ => Ok(false),
    }
}

async fn select_child(bus: &Bus, list: &Object, index: i32) -> Result<bool> {
    Ok(bus.offers(list, SELECTION).await? && bus.order(list, SELECTION, "SelectChild", &index).await?)
}

pub async fn focus(bus: &Bus, object: &Object) -> Result<bool> {
    bus.order(object, COMPONENT, "GrabFocus", &()).await
}

async fn invoke(bus: &Bus, object: &Object, wanted: &[&str]) -> Result<bool> {
    let offered = names(bus, object).await?;
    let position = |wanted: &&str| offered.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    let Some(index) = wanted.iter().find_map(position).map(|index| index as i32) else { return Ok(false) };
    let on_the_bus = bus.order(object, ACTION, "DoAction", &index);
    match bus.toolkit(object).await? {
        Toolkit::Gtk3 | Toolkit::LibreOffice => {
            Ok(gtk3_actions::do_action(bus, object, index).await?.unwrap_or(false))
        }
        Toolkit::Gtk4 => on_the_bus.await,
        // Qt answers only once a dialog that the action opened has closed, but answers the next call at once.
        Toolkit::Qt => tokio::select! {
            biased;
            done = on_the_bus => done,
            next = bus.order(object, ACCESSIBLE, "GetRole", &()) => next.map(|_| true),
        },
        Toolkit::Gtk2 | Toolkit::Gecko | Toolkit::Java | Toolkit::Other => {
            match gtk3_actions::do_action(bus, object, index).await? {
                Some(done) => Ok(done),
                None => on_the_bus.await,
            }
        }
    }
}
