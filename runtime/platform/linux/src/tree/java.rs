//! Java lists the items of an open menu twice: under the menu, and in a pop-up of their own. Only the pop-up
//! knows where it is.

use computer_core::{Node, Rect, Result};

use super::facts::{Facts, Kind};
use super::{Head, Reader};
use crate::bus::Toolkit;

impl Reader<'_> {
    /// Notes its place, if so.
    pub(super) async fn repeats_a_menu(&self, head: &Head) -> Result<bool> {
        if self.toolkit != Toolkit::Java || head.facts.kind != Kind::POPUP_MENU {
            return Ok(false);
        }
        let Some(item) = self.bus.children(&head.object).await?.into_iter().next() else { return Ok(false) };
        let Some(menu) = self.bus.parent(&item).await? else { return Ok(false) };
        let repeats = Facts::read(self.bus, &menu).await?.kind == Kind::MENU;
        self.menu_places.lock().extend(head.extents.filter(|_| repeats).map(|place| (menu.key(), place)));
        Ok(repeats)
    }

    pub(super) fn place_java_menus(&self, root: &mut Node) {
        if self.toolkit == Toolkit::Java {
            let places = self.menu_places.lock();
            root.walk(&mut |menu| {
                if menu.role.is_menu_item() {
                    centre(&mut menu.children, places.get(&menu.key).copied());
                }
            });
        }
    }
}

pub(super) fn open_popups(root: &mut Node) -> Vec<Rect> {
    let mut open = vec![];
    root.walk(&mut |node| open.extend(node.bounds.filter(|_| node.popup && !node.closed)));
    open
}

fn centre(items: &mut [Node], popup: Option<Rect>) {
    let locked = Rect::around(&items.iter().filter_map(|item| item.bounds).collect::<Vec<_>>()).centre();
    for item in items.iter_mut().filter(|item| !item.closed) {
        match popup.map(Rect::centre) {
            Some(real) => {
                item.bounds = item.bounds.map(|own| own.moved(real.x - locked.x, real.y - locked.y))
            }
            None => item.unplaced = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_move_into_their_pop_up_and_have_no_place_without_one() {
        let item = |y| Node { bounds: Some(Rect::new(11, y, 100, 20)), ..Node::default() };
        let mut items = [item(10), item(30)];

        centre(&mut items, Some(Rect::new(10, 26, 102, 46)));
        assert_eq!((items[0].bounds, items[0].unplaced), (Some(Rect::new(11, 29, 100, 20)), false));

        centre(&mut items, None);
        assert!(items[0].unplaced);
    }
}
