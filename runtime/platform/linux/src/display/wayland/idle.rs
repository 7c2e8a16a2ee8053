//! Waiting for another process to catch up. Wayland has no way to ask.

use std::time::Duration;

use tokio::time::{Instant, sleep};

const QUIET: Duration = Duration::from_millis(20);
/// One that animates is never idle, but keeps up if it sleeps now and then.
const ANIMATING: Duration = Duration::from_millis(400);
const STUCK: Duration = Duration::from_secs(4);

/// Returns false if it is stopped, or never gets to sleep.
pub async fn await_idle(pid: u32) -> bool {
    let read = |file: &str| std::fs::read_to_string(format!("/proc/{pid}/{file}")).ok();
    let start = Instant::now();
    while start.elapsed() < STUCK {
        let before = read("schedstat");
        sleep(QUIET).await;
        let is_asleep = read("status").is_none_or(|status| status.contains("State:\tS"));
        if is_asleep && (read("schedstat") == before || start.elapsed() > ANIMATING) {
            return true;
        }
    }
    false
}
