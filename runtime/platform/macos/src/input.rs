//! Real input through Quartz events, and text that is posted to one process.

use std::path::PathBuf;
use std::time::Duration;

use computer_core::{Input, Point, Result, Window};
use computer_portable::handover::Handover;
use computer_portable::macos::coordinates::Scale;
use computer_portable::macos::keys::{Devices, Fake};
use tokio::time::{sleep, sleep_until};

use crate::displays::Displays;
use crate::{MacOs, system, windows};

/// An application that has just come forward drops input.
pub const AFTER_ACTIVATING: Duration = Duration::from_millis(80);

/// Not in the temporary folder, which differs with what a host passes.
pub fn lock_file(of: &str) -> PathBuf {
    let caches =
        std::env::home_dir().map(|home| home.join("Library/Caches")).filter(|folder| folder.is_dir());
    caches.unwrap_or_else(std::env::temp_dir).join(format!("computer-runtime-{of}"))
}

fn post_all(fakes: &[Fake], scale: Scale, pid: Option<u32>) -> Result<()> {
    fakes
        .iter()
        .try_for_each(|&fake| system::post(fake, scale, pid).map(|()| std::thread::sleep(fake.pause())))
}

/// Types into whatever has that process' own focus.
pub fn post_text(pid: u32, text: &str) -> Result<()> {
    let fakes = Devices::new(&|_, _| None, Point::default(), vec![]).fakes(&[Input::Text(text)])?;
    post_all(&fakes, Scale::of([]), Some(pid))
}

impl MacOs {
    pub(crate) async fn send_input(&self, window: Option<&Window>, inputs: &[Input<'_>]) -> Result<()> {
        let ready = *self.ready_for_input.lock();
        sleep_until(ready).await;
        let handover = Handover::begin();
        while let Some(window) = window
            && let Some(why) = self.why_it_would_miss(window, inputs).await?
        {
            handover.wait(why).await?;
        }
        let (scale, layout) = (Displays::read()?.scale, system::layout()?);
        let key_for = |character, in_shortcut| layout.get(&(character, in_shortcut)).copied();
        let fakes =
            Devices::new(&key_for, system::pointer(scale)?.at, self.input_lock.down()).fakes(inputs)?;
        for fake in fakes {
            self.input_lock.record(fake.stroke().as_slice(), || system::post(fake, scale, None))?;
            sleep(fake.pause()).await;
        }
        Ok(())
    }

    async fn why_it_would_miss(&self, window: &Window, inputs: &[Input<'_>]) -> Result<Option<&'static str>> {
        let stack = self.stack().await?;
        if self.is_silent(window.pid) {
            return Ok(Some("does not say which of its windows has the focus"));
        }
        let types = inputs
            .iter()
            .any(|input| matches!(input, Input::Key(_, true) | Input::Text(_) | Input::AddressField));
        if types && !stack.has_the_keys(window) {
            return Ok(Some("lost the focus"));
        }
        let Some(point) = inputs.iter().find_map(Input::point) else { return Ok(None) };
        Ok((!windows::reaches(&stack, window, point)?).then_some("was covered just before the press"))
    }

    pub(crate) fn let_go(&self) -> Result<()> {
        if self.input_lock.down().is_empty() {
            return Ok(());
        }
        let scale = Displays::read()?.scale;
        post_all(
            &Devices::new(&|_, _| None, system::pointer(scale)?.at, self.input_lock.down()).letting_go(),
            scale,
            None,
        )?;
        self.input_lock.forget();
        Ok(())
    }
}
