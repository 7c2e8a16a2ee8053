//! Tables, trees and lists that make their cells on request, so that only the rows in view need be read.

use std::ops::Range;

use computer_core::{Node, Rect, Result, Role, State, Unread};
use computer_portable::MOST_LEVELS;
use futures::future::try_join_all;

use super::facts::relation;
use super::{Context, Head, Reader, thunar};
use crate::bus::{ACCESSIBLE, COMPONENT, Object, TABLE, Toolkit, coordinates};

/// With rows that are scrolled away, a table is read this far around the screen.
const MOST_CELLS: i32 = 5_000;
const MOST_COLUMNS: i32 = 64;
/// Enough to pass the header and land in a row, in pixels.
const PROBE_DEPTHS: [i32; 3] = [40, 70, 8];
const LEAST_ROW_HEIGHT: i32 = 12;

impl Reader<'_> {
    pub(super) async fn add_rows(&self, table: &mut Node, head: &Head, inner: Context) -> Result<()> {
        let (bus, object) = (self.bus, &head.object);
        let (Some(area), Some(extents)) = (table.bounds, head.extents) else {
            table.excerpt = true;
            return Ok(());
        };
        let (rows, columns, anchor) = tokio::try_join!(
            bus.get(object, TABLE, "NRows"),
            bus.get::<i32>(object, TABLE, "NColumns"),
            self.row_near_top(object, extents)
        )?;
        table.excerpt = columns > Some(MOST_COLUMNS);
        let (rows, columns): (i32, _) = (rows.unwrap_or(0), columns.unwrap_or(0).clamp(1, MOST_COLUMNS));
        let (anchor, row_height) = anchor.unwrap_or((0, LEAST_ROW_HEIGHT));
        let wanted = if self.reach.rows {
            let most = MOST_CELLS / columns;
            let first = (anchor - most / 2).min(rows - most).max(0);
            first..first + most
        } else {
            (anchor - PROBE_DEPTHS[1] / row_height - 1).max(0)..anchor + area.height / row_height + 2
        };
        let wanted = wanted.start.min(rows)..wanted.end.min(rows);
        table.unread = Unread { above: wanted.start as usize, below: (rows - wanted.end) as usize };

        let role = match table.role {
            _ if head.facts.kind.is_tree() => Role::TreeItem,
            Role::Table => Role::Row,
            _ => Role::ListItem,
        };
        let (headers, mut entries) = tokio::try_join!(
            self.headers(object, 0..columns, inner),
            try_join_all(wanted.clone().map(|row| self.row(object, row, columns, role, inner))),
        )?;
        let is_of_files = self.is_thunar && !headers.children.is_empty();
        if is_of_files && self.has_twins(object, (wanted.clone(), &entries), (rows, columns), inner).await? {
            thunar::withhold_rows(table);
            return Ok(());
        }
        if self.toolkit == Toolkit::Gtk3
            && entries.iter().any(|entry| entry.is(State::Expanded))
            && entries.iter().any(|entry| entry.bounds.is_none())
        {
            try_join_all(entries.iter_mut().map(|entry| self.indent_by_level(entry))).await?;
        }
        let top = headers.bounds.map_or(area.y, Rect::bottom);
        let body = Rect { y: top, height: area.bottom() - top, ..area };
        for (row, entry) in wanted.zip(&mut entries) {
            estimate_bounds(entry, row - anchor, row_height, body);
        }
        entries.retain(|entry| !entry.children.is_empty());
        table.children.extend(Some(headers).filter(|headers| !headers.children.is_empty()));
        let key = format!("{}#body", table.key);
        table.children.push(Node {
            bounds: Some(body),
            scrolls: true,
            children: entries,
            ..Node::new(key, Role::Generic, "")
        });
        Ok(())
    }

    /// A row that is out of view has no indentation. The cell with its arrow names its parent.
    async fn indent_by_level(&self, entry: &mut Node) -> Result<()> {
        entry.indent = 0;
        for mut cell in entry.children.iter().filter_map(|cell| Object::from_key(cell.handle())) {
            while (entry.indent as usize) < MOST_LEVELS
                && let Some(parent) = self.bus.relations(&cell).await?.remove(&relation::NODE_CHILD_OF)
            {
                (cell, entry.indent) = (parent, entry.indent + 1);
            }
            if entry.indent > 0 {
                break;
            }
        }
        Ok(())
    }

    /// The number and the height of one of the first rows in view.
    async fn row_near_top(&self, table: &Object, extents: Rect) -> Result<Option<(i32, i32)>> {
        for depth in PROBE_DEPTHS {
            let point = (extents.x + 60.min(extents.width / 2), extents.y + depth, coordinates(self.toolkit));
            let Some(cell) = self.bus.link(table, COMPONENT, "GetAccessibleAtPoint", &point).await? else {
                continue;
            };
            let index: i32 = self.bus.call(&cell, ACCESSIBLE, "GetIndexInParent", &()).await?.unwrap_or(-1);
            let row = match self.bus.get::<(i32, i32)>(&cell, "org.a11y.atspi.TableCell", "Position").await? {
                Some((row, _)) => Some(row),
                None => self.bus.call(table, TABLE, "GetRowAtIndex", &index).await?,
            };
            if let (Some(row @ 0..), Some(own)) = (row, self.bus.extents(&cell, self.toolkit).await?) {
                return Ok(Some((row, own.height.max(LEAST_ROW_HEIGHT))));
            }
        }
        Ok(None)
    }

    async fn headers(&self, table: &Object, columns: Range<i32>, inner: Context) -> Result<Node> {
        let read = |column: i32| async move {
            let Some(header) = self.bus.link(table, TABLE, "GetColumnHeader", &column).await? else {
                return Result::Ok(None);
            };
            let head = self.head(header).await?;
            let wanted =
                self.is_shown(&head, inner) && !head.facts.name.is_empty() && inner.role != Role::List;
            Ok(if wanted {
                // Qt 5 makes a new object for a header each time.
                let (key, delegate) =
                    (format!("{}#header{column}", table.key()).into(), Some(head.object.key()));
                Some(Node { key, delegate, role: Role::ColumnHeader, ..self.node(head, inner).await? })
            } else {
                None
            })
        };
        let children: Vec<_> = try_join_all(columns.map(read)).await?.into_iter().flatten().collect();
        let bounds = children.iter().filter_map(|header| header.bounds).reduce(Rect::union);
        Ok(Node { bounds, children, ..Node::new(format!("{}#headers", table.key()), Role::Row, "") })
    }

    pub(super) async fn row(
        &self,
        table: &Object,
        row: i32,
        columns: i32,
        role: Role,
        inner: Context,
    ) -> Result<Node> {
        let read = |column: i32| async move {
            let Some(cell) = self.bus.link(table, TABLE, "GetAccessibleAt", &(row, column)).await? else {
                return Result::Ok(None);
            };
            let head = self.head(cell).await?;
            let is_hidden_column = head.extents.is_some_and(|extents| extents.width == 0);
            let context = Context { unseen: head.extents.is_none(), ..inner };
            Ok(if is_hidden_column {
                None
            } else {
                Some(Node { role: Role::Cell, ..self.node(head, context).await? })
            })
        };
        let mut cells: Vec<_> = try_join_all((0..columns).map(read)).await?.into_iter().flatten().collect();
        // A row is its place and its text, so a recycled one never passes for the row that it was.
        let mut key = format!("{}#{row}", table.key());
        cells.iter_mut().for_each(|cell| cell.walk(&mut |part| key.extend(["\t", &part.name])));
        let mut entry = Node::new(key, role, "");
        entry.bounds = cells.iter().filter_map(|cell| cell.bounds).reduce(Rect::union);
        if let Some(first) = cells.first() {
            (entry.delegate, entry.indent) =
                (Some(first.key.clone()), first.bounds.map_or(0, |bounds| bounds.x));
        }
        for (column, cell) in cells.iter_mut().enumerate() {
            let of_the_row = State::Selected | State::Focused | State::Expanded | State::Collapsed;
            cell.walk(&mut |part| {
                entry.states |= part.states & of_the_row;
                part.states -= of_the_row;
            });
            cell.delegate = Some(std::mem::replace(&mut cell.key, format!("{}#{column}", entry.key).into()));
        }
        Ok(Node { children: cells, ..entry })
    }
}

/// GTK 3 gives no place for a cell that is out of view. It gets one, which is always outside the body.
fn estimate_bounds(entry: &mut Node, rows_from_anchor: i32, height: i32, body: Rect) {
    let y = body.y + rows_from_anchor * height;
    let y = if rows_from_anchor < 0 { y.min(body.y - height) } else { y.max(body.bottom()) };
    let row = *entry.bounds.get_or_insert(Rect { y, height, ..body });
    let beside = if row.intersection(body).is_some() { Rect { x: body.right(), ..row } } else { row };
    entry.walk(&mut |part| part.bounds = part.bounds.or(Some(beside)));
}
