//! GTK 4 since 4.10, which lists only the widgets that are mapped, and names some controls amiss.

use computer_core::{Node, Result, Role, Scrollbar};

use super::facts::Kind;
use super::{Head, Reader};
use crate::bus::{ACCESSIBLE, Object};
use crate::text;

impl Reader<'_> {
    pub(super) async fn mend_gtk4_name(&self, node: &mut Node, head: &Head) -> Result<()> {
        let (bus, object) = (self.bus, &head.object);
        let label = node.labelled_by.as_ref().and_then(Object::from_key);
        match label.filter(|_| node.name.is_empty() && node.role.is_menu_item()) {
            // Its label is in no tree.
            Some(label) => node.name = text::whole(bus, &label).await?,
            // A label's name may hold its mnemonic's underscore, which its text does not.
            None if node.role == Role::Text && node.name.contains('_') => {
                node.name = text::whole(bus, object).await?
            }
            // A stack lists its hidden pages too, with nothing in them.
            None if head.facts.kind == Kind::PANEL && !node.name.is_empty() => {
                let role: Option<String> = bus.call(object, ACCESSIBLE, "GetRoleName", &()).await?;
                if role.as_deref() == Some("tab panel") {
                    node.name.clear();
                }
            }
            None => {}
        }
        Ok(())
    }

    /// In 4.14 only the range inside it has its number.
    pub(super) async fn add_gtk4_scroll_position(&self, bar: &mut Node, head: &Head) -> Result<()> {
        for range in self.bus.children(&head.object).await?.iter().take(1) {
            self.add_number(bar, range).await?;
            bar.delegate = Some(range.key());
        }
        Ok(())
    }
}

/// Corrects a node once its children are known.
pub(super) fn repair(node: &mut Node, head: &Head) {
    match node.role {
        // Its button has its name too, and shows its choice.
        Role::Combobox => {
            let is_its_button = |part: &&mut Node| part.role == Role::Button && part.name == node.name;
            node.children.iter_mut().filter(is_its_button).for_each(|button| button.name.clear());
        }
        // It is named by its cells' texts, with nothing between them.
        Role::Row
            if node.children.iter().any(|part| matches!(part.role, Role::Cell | Role::ColumnHeader)) =>
        {
            node.name.clear()
        }
        // Each item of a tree is in an expander, which calls itself a button.
        Role::List if node.children.iter().any(|item| item.role == Role::TreeItem) => {
            for item in &mut node.children {
                if let [expander] = &mut item.children[..] {
                    (expander.role, expander.labelled_by) = (Role::Generic, None);
                    expander.name.clear();
                    item.indent =
                        expander.children.last().and_then(|content| content.bounds).map_or(0, |own| own.x);
                }
            }
        }
        Role::Generic if head.facts.kind == Kind::SCROLL_PANE => note_rows_out_of_view(node),
        _ => {}
    }
}

/// Only its scroll bar tells that a list has more rows.
fn note_rows_out_of_view(pane: &mut Node) {
    let is_upright =
        |bar: &&Node| bar.role == Role::Scrollbar && bar.bounds.is_some_and(|own| own.height > own.width);
    let Some(bar) = pane.children.iter().find(is_upright) else { return };
    let bar = bar.number.map(|position| Scrollbar { key: bar.handle().clone(), position });
    for list in pane.children.iter_mut().filter(|child| child.role.is_collection()) {
        list.scrollbar = bar.clone();
        list.walk(&mut |part| part.excerpt |= part.role.is_collection());
    }
}
