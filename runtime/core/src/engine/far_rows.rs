//! The rows of a list that has elements only for those in view, reached by moving its scroll bar.

use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::backoff::Backoff;
use crate::tree::snapshot::{Snapshot, digest};
use crate::{Primitive, Result};

const MOST_TIME: Duration = Duration::from_secs(8);
const DRAWING: Duration = Duration::from_millis(500);
/// Of the list's height, so that each stretch shares a row with the last.
const STRIDE: f64 = 0.75;

#[derive(PartialEq, Eq)]
pub enum Sweep {
    Stopped,
    Whole,
    OutOfTime,
}

impl Engine {
    /// Shows `stops` each stretch of rows from the top on. Unless it stops, the list is left as it was.
    /// The caller holds the lease, since an action beside this would aim at rows that move.
    pub(super) async fn scroll_through(
        &self,
        snapshot: &mut Snapshot,
        list: u64,
        mut stops: impl FnMut(&Snapshot) -> bool,
    ) -> Result<Sweep> {
        let (home, end) = (position(snapshot, list), Instant::now() + MOST_TIME);
        let height = snapshot.by_id(list).and_then(|list| list.bounds).map_or(0, |bounds| bounds.height);
        self.scroll_to(snapshot, list, 0.0).await?;
        let ending = loop {
            if stops(snapshot) {
                return Ok(Sweep::Stopped);
            }
            if Instant::now() > end {
                break Sweep::OutOfTime;
            }
            let next = position(snapshot, list) + f64::from(height) * STRIDE;
            if !self.scroll_to(snapshot, list, next).await? {
                break Sweep::Whole;
            }
        };
        self.scroll_to(snapshot, list, home).await?;
        Ok(ending)
    }

    /// Whether it moved. Its rows follow with the next frame.
    async fn scroll_to(&self, snapshot: &mut Snapshot, list: u64, wanted: f64) -> Result<bool> {
        let Some(bar) = snapshot.by_id(list).and_then(|list| list.scrollbar.clone()) else {
            return Ok(false);
        };
        let mut backoff = Backoff::new(&self.activity, snapshot.window.pid, DRAWING);
        let before = rows(snapshot, list);
        self.platform.perform(&bar.key, Primitive::SetNumber(wanted)).await?;
        loop {
            let last = rows(snapshot, list);
            *snapshot = self.snapshot(&snapshot.window, snapshot.reach).await?;
            let (now, has_moved) = (rows(snapshot, list), position(snapshot, list) != bar.position);
            if !has_moved || (now != before && now == last) || (now == before && !backoff.again().await) {
                return Ok(has_moved);
            }
        }
    }
}

fn position(snapshot: &Snapshot, list: u64) -> f64 {
    snapshot.by_id(list).and_then(|list| list.scrollbar.as_ref()).map_or(0.0, |bar| bar.position)
}

fn rows(snapshot: &Snapshot, list: u64) -> u64 {
    let parts = snapshot.position(list).into_iter().flat_map(|at| &snapshot.items[snapshot.descendants(at)]);
    digest(parts.map(|part| (part.id, part.bounds.map(|bounds| bounds.y))))
}
