//! Waiting on events, within a deadline.

use std::time::Duration;

use tokio::time::Instant;

use crate::Activity;
use crate::activity::Mark;

/// A couple of frames without an event mean that the application has finished reacting.
pub const QUIET: Duration = Duration::from_millis(25);
/// How long a step on the way to an action may take, such as a menu opening.
pub const STEP: Duration = Duration::from_secs(2);

const FIRST_POLL: Duration = Duration::from_millis(20);
const SLOWEST_POLL: Duration = Duration::from_millis(320);

/// Paces a loop that looks until something holds. Toolkits leave some changes unannounced, so it also
/// looks again without an event, ever more rarely.
pub struct Patience<'a> {
    activity: &'a Activity,
    pid: u32,
    mark: Mark,
    deadline: Instant,
    poll: Duration,
}

impl<'a> Patience<'a> {
    pub fn new(activity: &'a Activity, pid: u32, limit: Duration) -> Self {
        Self { activity, pid, mark: activity.mark(), deadline: Instant::now() + limit, poll: FIRST_POLL }
    }

    /// Returns true when it is worth looking again, and false when the time is up.
    pub async fn again(&mut self) -> bool {
        if Instant::now() >= self.deadline {
            return false;
        }
        if !self.activity.next(self.pid, self.mark, self.deadline.min(Instant::now() + self.poll)).await {
            self.poll = SLOWEST_POLL.min(self.poll * 2);
        }
        self.mark = self.activity.mark();
        true
    }
}
