//! The rows of a list that has elements only for those in view, reached by moving its scroll bar.

use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::backoff::Backoff;
use super::read::{Row, rows_of};
use crate::tree::snapshot::{Snapshot, digest};
use crate::wire::{Gap, Reason};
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
    pub(super) async fn gather_rows(
        &self,
        mut snapshot: Snapshot,
        list: u64,
    ) -> Result<(Vec<Row>, Vec<Gap>)> {
        let _rows_will_move = self.lease.lock().await;
        let (mut rows, mut is_whole) = (Vec::<Row>::new(), true);
        let gather = |now: &Snapshot| {
            let seen = now.position(list).map_or(vec![], |at| rows_of(now, at));
            // A row keeps its element for as long as it stays in view.
            let shared = rows.last().map(|last| seen.iter().position(|row| row == last));
            is_whole &= shared != Some(None);
            let is_first = rows.is_empty();
            let later = seen.into_iter().skip(shared.flatten().map_or(0, |at| at + 1));
            rows.extend(later.filter(|row| is_first || !row.is_header));
            false
        };
        let ending = self.scroll_through(&mut snapshot, list, gather).await?;
        let detail = match ending {
            Sweep::Whole if is_whole => None,
            Sweep::Whole => Some((Reason::NotDrawn, "it changed while it was scrolled through; read again")),
            _ => Some((
                Reason::Limit,
                "the rest would take too long to scroll through; filter it, then read again",
            )),
        };
        let gaps = detail.map(|(reason, detail)| Gap::new(reason, detail)).into_iter().collect();
        Ok((rows, gaps))
    }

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
        let (before, end) = (rows(snapshot, list), Instant::now() + DRAWING * 4);
        self.platform.perform(&bar.key, Primitive::SetNumber(wanted)).await?;
        loop {
            let last = rows(snapshot, list);
            *snapshot = self.snapshot(&snapshot.window, snapshot.reach).await?;
            let (now, has_moved) = (rows(snapshot, list), position(snapshot, list) != bar.position);
            let is_at_rest = now == last || Instant::now() > end;
            if !has_moved || (now != before && is_at_rest) || (now == before && !backoff.again().await) {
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
