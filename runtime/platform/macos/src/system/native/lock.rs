//! Whether this process has a desktop that the person can see.

use computer_core::{Code, Result, screen_is_locked};
use objc2_core_foundation::CFString;
use objc2_core_graphics::CGSessionCopyCurrentDictionary;

use super::object::Object;

pub fn session() -> Result<Object> {
    let session = CGSessionCopyCurrentDictionary().ok_or_else(|| {
        Code::PermissionDenied
            .because("the runtime is outside any graphical session")
            .next("start the server from the user's own desktop, not from a daemon or over SSH")
    })?;
    Ok(Object(Some(session.into())))
}

pub fn check_session() -> Result<()> {
    let session = session()?;
    let says = |key| session.entry(&CFString::from_static_str(key)).value().flag();
    if says("kCGSSessionOnConsoleKey") == Some(false) {
        return Err(Code::PermissionDenied
            .because("another user has the screen")
            .next("ask the user to switch back"));
    }
    if says("CGSSessionScreenIsLocked") == Some(true) { Err(screen_is_locked()) } else { Ok(()) }
}
