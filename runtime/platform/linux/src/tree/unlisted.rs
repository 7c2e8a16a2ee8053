//! The GTK widgets in LibreOffice 25.2's toolbars, such as the Name Box. They are on the bus, but the panel that
//! holds each lists no child. Objects are numbered as they appear, so they are sought among their neighbours.

use std::collections::BTreeSet;

use computer_core::{Rect, Result};
use futures::future::try_join_all;

use super::facts::{Facts, Kind};
use super::{Context, Head, Reader};
use crate::bus::{Object, Toolkit};

const NEIGHBOURS: u32 = 1_200;
/// A toolbar may be read before its widgets have been placed.
const MOST_SEARCHES: u8 = 3;
const MOST_ANCESTORS: usize = 8;

/// For one panel.
#[derive(Clone, Default)]
pub struct Search {
    widget: Option<Object>,
    count: u8,
}

fn number_of(object: &Object) -> Option<u32> {
    object.path().rsplit('/').next()?.parse().ok()
}

impl Reader<'_> {
    /// Of a panel with no children.
    pub(super) async fn unlisted_widget(
        &self,
        head: &Head,
        inner: Context,
        outer: Kind,
    ) -> Result<Option<Object>> {
        let is_holder =
            self.toolkit == Toolkit::LibreOffice && (outer, head.facts.kind) == (Kind::FILLER, Kind::PANEL);
        let Some(place) = head.extents.filter(|own| is_holder && inner.in_toolbar && own.area() > 0) else {
            return Ok(None);
        };
        let peer = self.bus.peer(head.object.bus_name());
        let mut search = peer.unlisted.lock().get(&head.object).cloned().unwrap_or_default();
        if search.widget.is_none() && search.count < MOST_SEARCHES {
            search.count += 1;
            let place = place.moved(inner.shift.x, inner.shift.y);
            let placed = self.neighbours.get_or_try_init(|| self.placed_neighbours(&head.object)).await?;
            for (object, _) in placed.iter().filter(|(_, own)| place.encloses(*own)) {
                search.widget = self.outermost_panel(object.clone(), place).await?;
                if search.widget.is_some() {
                    break;
                }
            }
            peer.unlisted.lock().insert(head.object.clone(), search.clone());
        }
        Ok(search.widget)
    }

    /// Those that appeared after the window, or before the panel.
    async fn placed_neighbours(&self, panel: &Object) -> Result<Vec<(Object, Rect)>> {
        let known: BTreeSet<_> = self.seen.lock().iter().filter_map(number_of).collect();
        let (first, last) = (number_of(&self.frame).unwrap_or(0), number_of(panel).unwrap_or(0));
        let near: BTreeSet<_> =
            (first..first + NEIGHBOURS).chain(last.saturating_sub(NEIGHBOURS)..last).collect();
        let place = async |number: &u32| {
            let object = Object::new(panel.bus_name(), &format!("/org/a11y/atspi/accessible/{number}"));
            let extents = self.bus.extents(&object, self.toolkit).await?;
            Result::Ok(extents.filter(|own| own.area() > 0).map(|own| (object, own)))
        };
        Ok(try_join_all(near.difference(&known).map(place)).await?.into_iter().flatten().collect())
    }

    /// Such a widget is in a scroll pane that names this window's root pane as its parent.
    async fn outermost_panel(&self, mut object: Object, place: Rect) -> Result<Option<Object>> {
        let (mut panel, mut inner) = (None, Kind::default());
        for _ in 0..MOST_ANCESTORS {
            let (Facts { kind, .. }, extents, parent) = tokio::try_join!(
                Facts::read(self.bus, &object),
                self.bus.extents(&object, self.toolkit),
                self.bus.parent(&object)
            )?;
            if kind == Kind::ROOT_PANE {
                return Ok(panel.filter(|_| inner == Kind::SCROLL_PANE && self.seen.lock().contains(&object)));
            }
            if kind == Kind::PANEL && extents == Some(place) {
                panel = Some(object);
            }
            let Some(parent) = parent else { break };
            (object, inner) = (parent, kind);
        }
        Ok(None)
    }
}
