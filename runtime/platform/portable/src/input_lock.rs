//! The lock on real input, which one runtime holds at a time, and its record of the keys that are down.
//!
//! Only X11 says whose a pressed key is. So it is a locked file that lists ours: the lock ends
//! with its process, and the list tells the next one what to release.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use computer_core::{Code, Result};
use parking_lot::Mutex;

const VERSION: &str = "1";

struct Held {
    file: File,
    down: BTreeSet<u16>,
}

impl Held {
    /// Failing to keep the record must not keep a key from being released.
    fn replace(&mut self, down: BTreeSet<u16>) {
        if down != self.down {
            let line = down.iter().fold(VERSION.to_owned(), |line, code| format!("{line} {code}"));
            let mut file = &self.file;
            _ = file.set_len(0).and_then(|()| file.rewind()).and_then(|()| file.write_all(line.as_bytes()));
            self.down = down;
        }
    }
}

pub struct InputLock {
    path: PathBuf,
    held: Mutex<Option<Held>>,
}

impl InputLock {
    pub fn new(path: PathBuf) -> Self {
        Self { path, held: Mutex::default() }
    }

    /// False while another has it.
    pub fn take(&self) -> Result<bool> {
        let mut held = self.held.lock();
        if held.is_none() {
            *held = self.open().map_err(|error| {
                Code::RuntimeUnavailable.because(format!("{} cannot be used: {error}", self.path.display()))
            })?;
        }
        Ok(held.is_some())
    }

    fn open(&self) -> io::Result<Option<Held>> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let record = io::read_to_string(&file).unwrap_or_default();
        let mut words = record.split_whitespace();
        let is_known = words.next() == Some(VERSION);
        let down = words.filter(|_| is_known).filter_map(|code| code.parse().ok()).collect();
        Ok(Some(Held { file, down }))
    }

    pub fn give_up(&self) {
        *self.held.lock() = None;
    }

    /// What we, or a runtime before us, have pressed and not released.
    pub fn down(&self) -> Vec<u16> {
        self.held.lock().iter().flat_map(|held| &held.down).copied().collect()
    }

    /// While `send` runs, or if it fails, every key that it presses counts as down.
    pub fn record(&self, strokes: &[(u16, bool)], send: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(held) = &mut *self.held.lock() else { return send() };
        let (mut during, mut after) = (held.down.clone(), held.down.clone());
        for &(code, down) in strokes {
            _ = if down { during.insert(code) | after.insert(code) } else { after.remove(&code) };
        }
        held.replace(during);
        send()?;
        held.replace(after);
        Ok(())
    }

    pub fn forget(&self) {
        self.held.lock().iter_mut().for_each(|held| held.replace(BTreeSet::new()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_runtimes(name: &str) -> [InputLock; 2] {
        let path = std::env::temp_dir().join(format!("input-lock-{name}-{}", std::process::id()));
        [InputLock::new(path.clone()), InputLock::new(path)]
    }

    #[test]
    fn the_next_runtime_waits_and_then_learns_what_was_left_down() {
        let [first, next] = two_runtimes("left");
        assert!(first.take().unwrap() && !next.take().unwrap());

        first.record(&[(16, true), (65, true), (65, false)], || Ok(())).unwrap();
        drop(first);

        assert!(next.take().unwrap());
        assert_eq!(next.down(), [16]);
        std::fs::remove_file(&next.path).unwrap();
    }

    #[test]
    fn version_1_is_read() {
        let [input_lock, _] = two_runtimes("stored");
        std::fs::write(&input_lock.path, "1 16 65").unwrap();

        assert!(input_lock.take().unwrap());
        assert_eq!(input_lock.down(), [16, 65]);
        std::fs::remove_file(&input_lock.path).unwrap();
    }

    #[test]
    fn a_burst_that_broke_off_leaves_all_of_its_keys_on_record_until_they_are_forgotten() {
        let [first, next] = two_runtimes("broken");
        first.take().unwrap();
        first.record(&[(65, true), (65, false)], || Err(Code::Internal.because("cut off"))).unwrap_err();
        assert_eq!(first.down(), [65]);

        first.forget();
        first.give_up();

        assert!(next.take().unwrap() && next.down().is_empty());
        std::fs::remove_file(&next.path).unwrap();
    }
}
