//! Waiting for another process to catch up. Wayland has no way to ask.

use std::path::Path;
use std::time::Duration;

use tokio::time::{Instant, sleep};

const QUIET: Duration = Duration::from_millis(10);
const QUIET_ROUNDS: u32 = 2;
/// One that animates is never idle, but keeps up if it sleeps now and then.
const ANIMATING: Duration = Duration::from_millis(400);
const STUCK: Duration = Duration::from_secs(4);

fn is_asleep(task: &Path) -> bool {
    std::fs::read_to_string(task.join("status"))
        .map_or(true, |status| status.contains("State:\tS") || status.contains("State:\tZ"))
}

/// Returns false if it is stopped, or never gets to sleep.
pub async fn await_idle(pid: u32) -> bool {
    await_idle_beside(pid, || true).await
}

/// `others_rest` tells whether those that might yet give it work are idle too.
pub async fn await_idle_beside(pid: u32, others_rest: impl Fn() -> bool) -> bool {
    let process = Path::new("/proc").join(pid.to_string());
    let work = || std::fs::read_to_string(process.join("schedstat")).ok();
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < QUIET_ROUNDS && start.elapsed() < STUCK {
        let before = work();
        sleep(QUIET).await;
        let is_quiet =
            others_rest() && is_asleep(&process) && (work() == before || start.elapsed() > ANIMATING);
        rounds = if is_quiet { rounds + 1 } else { 0 };
    }
    rounds == QUIET_ROUNDS
}

pub fn threads_rest(pid: u32) -> bool {
    let mut threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.all(|thread| is_asleep(&thread.path()))
}
