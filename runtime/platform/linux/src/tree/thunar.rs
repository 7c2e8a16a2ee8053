//! Thunar 4.18 does not announce that a file has moved in its list, so GTK keeps the old text of the rows between
//! its two places. All that tells is that the row which it left is now the twin of a neighbour.

use std::collections::BTreeMap;
use std::ops::Range;

use computer_core::{Node, Result, Role, Unread};
use futures::future::try_join_all;

use super::{Context, Reader};
use crate::bus::Object;

pub const CLASS: &str = "Thunar";

/// With no rows, none can be hit by mistake or pass for gone.
pub fn withhold_rows(table: &mut Node) {
    table.name = "out of date; press f5 in it".into();
    (table.unread, table.excerpt) = (Unread::default(), true);
}

impl Reader<'_> {
    /// The rows that were last on screen are looked at too, since the list scrolls after the file that has moved.
    pub(super) async fn has_twins(
        &self,
        table: &Object,
        (read, rows): (Range<i32>, &[Node]),
        (count, columns): (i32, i32),
        inner: Context,
    ) -> Result<bool> {
        let peer = self.bus.peer(table.bus_name());
        let watched = peer.watched_rows.lock().get(table).cloned().unwrap_or_default();
        let unread = (watched.start..watched.end.min(count)).filter(|number| !read.contains(number));
        let others =
            try_join_all(unread.clone().map(|number| self.row(table, number, columns, Role::Row, inner)))
                .await?;
        let texts: BTreeMap<_, _> = (read.clone().zip(rows).chain(unread.zip(&others)))
            .filter_map(|(number, row)| Some((number, row.key.split_once('\t')?.1.trim())))
            .collect();
        let twin =
            texts.iter().find(|&(number, text)| !text.is_empty() && texts.get(&(number + 1)) == Some(text));
        let to_watch = twin.map(|(&number, _)| number..number + 2).or((!self.reach.rows).then_some(read));
        peer.watched_rows.lock().extend(to_watch.map(|rows| (table.clone(), rows)));
        Ok(twin.is_some())
    }
}
