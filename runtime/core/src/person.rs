//! What the person at the computer does, as opposed to our own input.

use enumset::{EnumSet, EnumSetType};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

#[derive(Debug, EnumSetType)]
pub enum Gesture {
    Typing,
    Moving,
    Clicking,
}

#[derive(Default)]
pub struct Person {
    latest: Mutex<[Option<Instant>; 3]>,
    /// On a keyboard or a mouse of this computer.
    pressed: Mutex<Option<Instant>>,
    signal: Notify,
}

impl Person {
    pub fn note(&self, gesture: Gesture, at: std::time::Instant) {
        if gesture != Gesture::Moving {
            *self.pressed.lock() = Some(at.into());
        }
        self.note_remote(gesture, at);
    }

    /// Of input that another program makes, as VNC's does for a person.
    pub fn note_remote(&self, gesture: Gesture, at: std::time::Instant) {
        self.latest.lock()[gesture as usize] = Some(at.into());
        self.signal.notify_waiters();
    }

    pub(crate) fn last_seen(&self) -> Option<Instant> {
        self.latest.lock().iter().copied().max().flatten()
    }

    pub(crate) fn last_press(&self) -> Option<Instant> {
        *self.pressed.lock()
    }

    pub(crate) fn since(&self, moment: Instant) -> EnumSet<Gesture> {
        let latest = self.latest.lock();
        EnumSet::all().iter().filter(|&gesture: &Gesture| latest[gesture as usize] > Some(moment)).collect()
    }

    pub(crate) async fn stirs_after(&self, moment: Instant) {
        loop {
            let signal = self.signal.notified();
            if !self.since(moment).is_empty() {
                return;
            }
            signal.await;
        }
    }
}
