//! The token with which the portal restores a session without asking again.

use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    restore_token: String,
}

fn path() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(
        state
            .or(std::env::home_dir().map(|home| home.join(".local/state")))?
            .join("mcp-computer-use/portal.json"),
    )
}

pub fn load() -> Option<String> {
    parse(&std::fs::read(path()?).ok()?)
}

fn parse(file: &[u8]) -> Option<String> {
    let stored: Stored = serde_json::from_slice(file).ok()?;
    (stored.version == VERSION).then_some(stored.restore_token)
}

/// For the user's eyes only. If it cannot be kept, the person is asked again.
pub fn store(token: Option<&str>) -> Option<()> {
    let path = path()?;
    let Some(token) = token else { return std::fs::remove_file(path).ok() };
    std::fs::create_dir_all(path.parent()?).ok()?;
    let mut file = NamedTempFile::new_in(path.parent()?).ok()?;
    file.write_all(&serde_json::to_vec(&Stored { version: VERSION, restore_token: token.into() }).ok()?)
        .ok()?;
    file.persist(path).ok().map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_a_later_one_is_not() {
        assert_eq!(parse(br#"{"version":1,"restore_token":"abc"}"#).as_deref(), Some("abc"));
        assert_eq!(parse(br#"{"version":2,"restore_token":"abc"}"#), None);
    }
}
