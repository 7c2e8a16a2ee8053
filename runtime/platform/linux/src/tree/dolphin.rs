//! Dolphin calls each of its views a table. A cell is a file, and a last row that is not full is not counted.

use std::collections::HashSet;

use computer_core::{Node, Result, Role, State};
use futures::future::try_join_all;

use super::{Context, Head, Reader};
use crate::bus::Object;

pub const CLASS: &str = "dolphin";
const MOST_FILES: usize = 2_000;

impl Reader<'_> {
    pub(super) async fn add_icons(&self, view: &mut Node, head: &Head, inner: Context) -> Result<()> {
        // All at once, since it mixes its cells up when they are asked for out of order.
        let mut files = self.bus.children(&head.object).await?;
        let (count, mut seen) = (files.len(), HashSet::new());
        files.retain(|file| seen.len() < MOST_FILES && seen.insert(file.clone()));
        let read = |file: Object| async move {
            let Head { object, facts, extents } = self.head(file).await?;
            // An object stands for a position, whichever file is there.
            let node =
                Node::new(format!("{}#{}", head.object.key(), facts.name), Role::ListItem, &facts.name);
            let bounds =
                extents.filter(|own| own.area() > 0).map(|own| own.moved(inner.shift.x, inner.shift.y));
            let states = facts.states(Role::ListItem) & (State::Selected | State::Focused);
            Result::Ok(Node { bounds, states, delegate: Some(object.key()), ..node })
        };
        view.children = try_join_all(files.into_iter().map(read)).await?;
        (view.role, view.unread.below) = (Role::List, count - view.children.len());
        Ok(())
    }
}
