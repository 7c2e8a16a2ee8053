//! Waiting on events, within a deadline.

use std::time::Duration;

use tokio::time::Instant;

use crate::Activity;
use crate::activity::EventMark;

/// A couple of frames without an event mean that the application has finished reacting.
pub const QUIET: Duration = Duration::from_millis(25);
/// How long a step on the way to an action may take, such as a menu opening.
pub const STEP: Duration = Duration::from_secs(2);

const FIRST_POLL: Duration = Duration::from_millis(20);
const SLOWEST_POLL: Duration = Duration::from_millis(320);

/// Paces a loop that looks until something holds. Toolkits leave some changes unannounced, so it also
/// looks again without an event, ever more rarely.
pub struct Backoff<'a> {
    activity: &'a Activity,
    pid: u32,
    /// Both from when the last look began.
    mark: EventMark,
    looked_at: Instant,
    deadline: Instant,
    poll: Duration,
}

impl<'a> Backoff<'a> {
    pub fn new(activity: &'a Activity, pid: u32, limit: Duration) -> Self {
        let now = Instant::now();
        Self { activity, pid, mark: activity.mark(), looked_at: now, deadline: now + limit, poll: FIRST_POLL }
    }

    /// Returns true when it is worth looking again, and false when the time is up.
    pub async fn again(&mut self) -> bool {
        // A slow look can outlast the time, and miss what happened during it.
        let is_outdated = self.looked_at < self.deadline && self.activity.stirred(self.pid, self.mark);
        if Instant::now() >= self.deadline && !is_outdated {
            return false;
        }
        if !self.activity.next(self.pid, self.mark, self.deadline.min(Instant::now() + self.poll)).await {
            self.poll = SLOWEST_POLL.min(self.poll * 2);
        }
        (self.mark, self.looked_at) = (self.activity.mark(), Instant::now());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Event;

    #[tokio::test(start_paused = true)]
    async fn a_change_during_a_look_that_outlasts_the_time_gets_one_more_look() {
        for (limit, changes, looks_again) in [(STEP, true, 1), (STEP, false, 0), (Duration::ZERO, true, 0)] {
            let activity = Activity::default();
            let mut backoff = Backoff::new(&activity, 1, limit);
            let mut looks = 0;
            while looks < 5 {
                activity.report(Event::Changed { pid: if changes { 1 } else { 2 } });
                tokio::time::advance(STEP * 2).await;
                if !backoff.again().await {
                    break;
                }
                looks += 1;
            }
            assert_eq!(looks, looks_again);
        }
    }
}
