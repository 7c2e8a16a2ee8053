//! Waiting for the focus or the pointer to arrive, of which no system tells a third party.

use std::time::Duration;

use computer_core::{Code, Result};
use tokio::time::{Instant, sleep};

const LONGEST: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(10);

pub struct Handover(Instant);

impl Handover {
    pub fn begin() -> Self {
        Self(Instant::now() + LONGEST)
    }

    /// Returns when it is worth looking again, or refuses with the reason why input would miss.
    pub async fn wait(&self, why: &str) -> Result<()> {
        if Instant::now() >= self.0 {
            return Err(Code::NotActionable.because(why));
        }
        sleep(POLL).await;
        Ok(())
    }
}
