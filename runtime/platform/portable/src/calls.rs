//! Calls that block until an application answers. Each gets a thread, so a frozen one delays no other.

use std::time::Duration;

use computer_core::{Code, Error, Result, Sent};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

/// How long an application may take over one question.
pub const ANSWER_TIME: Duration = Duration::from_secs(3);
/// What has not been read of a tree by then is counted as unread.
pub const READING_TIME: Duration = Duration::from_millis(4500);
/// How long all the questions of one job may take.
const JOB_TIME: Duration = Duration::from_secs(8);
/// An order that opens a menu or a modal dialog may be answered only once that has closed.
const ORDER_TIME: Duration = Duration::from_millis(500);

/// A question that fails for no stated reason is asked this often, with this pause.
const ATTEMPTS: usize = 3;
const PAUSE: Duration = Duration::from_millis(20);

/// For no stated reason, as while an application redraws.
pub fn failed(why: impl Into<String>) -> Error {
    Code::NotActionable.because(why)
}

pub fn has_failed(error: &Error) -> bool {
    error.code == Code::NotActionable
}

pub fn retried<T>(mut question: impl FnMut() -> Result<T>) -> Result<T> {
    for _ in 1..ATTEMPTS {
        match question() {
            Err(error) if has_failed(&error) => std::thread::sleep(PAUSE),
            answer => return answer,
        }
    }
    question()
}

pub fn not_responding() -> Error {
    Code::NotResponding.because("the application does not answer")
}

pub fn refused() -> Error {
    Code::Unsupported.because("the element refused")
}

pub fn gone() -> Error {
    Code::StaleElement.because("the element is gone")
}

async fn run<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    spawn_blocking(job).await.map_err(|panic| Code::Internal.because(panic.to_string()))?
}

/// The job runs on after a timeout or a cancellation, so it must change nothing.
pub async fn ask<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    timeout(JOB_TIME, run(job)).await.map_err(|_| not_responding())?
}

/// An order that is still unanswered counts as taken; what became of it is read afterwards.
pub async fn order(job: impl FnOnce() -> Result<()> + Send + 'static) -> Result<()> {
    match timeout(ORDER_TIME, run(job)).await {
        Ok(Err(error)) if error.code != Code::Unsupported => Err(error.sent(Sent::Unknown)),
        Ok(answer) => answer,
        Err(_) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_a_refusal_promises_that_nothing_was_sent() {
        assert_eq!(order(|| Err(refused())).await.unwrap_err().sent, Sent::No);
        assert_eq!(order(|| Err(gone())).await.unwrap_err().sent, Sent::Unknown);
    }

    #[tokio::test]
    async fn an_order_that_waits_on_a_dialog_holds_up_no_question() {
        let (close_dialog, closed) = std::sync::mpsc::channel::<()>();
        order(move || closed.recv().map_err(|_| gone())).await.unwrap();
        ask(move || close_dialog.send(()).map_err(|_| gone())).await.unwrap();
    }
}
