//! Telling a window that it has lost the focus, while the keys still go to it.

use std::sync::Arc;

use computer_core::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, EventMask, FOCUS_IN_EVENT, FOCUS_OUT_EVENT, FocusInEvent, NotifyDetail, NotifyMode,
};
use x11rb::rust_connection::RustConnection;

use super::{Reply, X11, windows};

/// Gives the focus back when it is dropped.
pub(super) struct FocusLoss {
    connection: Arc<RustConnection>,
    window: u32,
}

impl FocusLoss {
    fn tell(&self, response_type: u8) -> Reply<()> {
        let (detail, mode) = (NotifyDetail::NONLINEAR, NotifyMode::NORMAL);
        let event = FocusInEvent { response_type, detail, sequence: 0, event: self.window, mode };
        self.connection.send_event(false, self.window, EventMask::NO_EVENT, event)?;
        Ok(self.connection.flush()?)
    }
}

impl Drop for FocusLoss {
    fn drop(&mut self) {
        self.tell(FOCUS_IN_EVENT).ok();
    }
}

impl X11 {
    /// A main window must outlast a switch to another. A prompt or a launcher may close at it.
    pub(super) fn feign_focus_loss(&self, window: &Window) -> Reply<Option<FocusLoss>> {
        let states = self.numbers(windows::id(window), self.atoms._NET_WM_STATE)?;
        let of_a_launcher = [self.atoms._NET_WM_STATE_ABOVE, self.atoms._NET_WM_STATE_SKIP_TASKBAR];
        if window.dialog || !window.active || of_a_launcher.iter().any(|state| states.contains(state)) {
            return Ok(None);
        }
        let loss = FocusLoss { connection: self.connection.clone(), window: windows::id(window) };
        loss.tell(FOCUS_OUT_EVENT)?;
        Ok(Some(loss))
    }
}
