//! How the compositor has started XWayland.

use std::path::Path;

/// Only its command line tells. It may be started on demand, so this is asked each time.
pub fn asks_the_portal() -> bool {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    let is_it = |process: &Path| {
        let is_xwayland = std::fs::read(process.join("comm")).is_ok_and(|name| name == b"Xwayland\n");
        let line = is_xwayland.then(|| std::fs::read_to_string(process.join("cmdline")).ok()).flatten();
        let has = |word: &str| line.as_ref().is_some_and(|line| line.split('\0').any(|own| own == word));
        has("-enable-ei-portal") && has(display.split('.').next().unwrap_or_default())
    };
    std::fs::read_dir("/proc").is_ok_and(|all| all.flatten().any(|process| is_it(&process.path())))
}
