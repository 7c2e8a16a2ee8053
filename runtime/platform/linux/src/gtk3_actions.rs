//! Running a GTK 3 action on a connection of its own.
//!
//! GTK 3 runs a modal dialog inside the call that opened it, and can read nothing more from that call's
//! connection until the dialog closes. If anything waits there, the next key deadlocks the application.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use async_trait::async_trait;
use computer_core::Result;
use tokio::net::UnixStream;
use tokio::net::unix::OwnedWriteHalf;
use tokio::time::timeout;
use zbus::address::transport::{Transport, UnixSocket};
use zbus::connection::Builder;
use zbus::connection::socket::{BoxedSplit, WriteHalf};
use zbus::zvariant::Fd;
use zbus::{Address, Connection};

use crate::bus::{ACTION, APPLICATION, Bus, CALL_TIMEOUT, Object, answer, ended, silent};

/// `None`, with nothing sent, if the application offers no such connection.
pub async fn do_action(bus: &Bus, object: &Object, index: i32) -> Result<Option<bool>> {
    let address: Option<String> =
        bus.call(&object.application(), APPLICATION, "GetApplicationBusAddress", &()).await?;
    let connected = timeout(CALL_TIMEOUT, connect(&address.unwrap_or_default())).await.map_err(silent)?;
    let Some((connection, own_end)) = connected else { return Ok(None) };
    // Even our hanging up would wait there. So the call carries our end of the socket as a spare argument,
    // which keeps it open for as long as the call lasts, whatever becomes of this process.
    let arguments = (index, own_end);
    let call = connection.call_method(None::<&str>, object.path(), Some(ACTION), "DoAction", &arguments);
    match timeout(CALL_TIMEOUT, call).await.map_err(silent)? {
        Ok(reply) => Ok(Some(answer(&reply).unwrap_or(false))),
        Err(zbus::Error::MethodError(..) | zbus::Error::Unsupported) => Ok(Some(false)),
        Err(_) => Err(ended()),
    }
}

async fn connect(address: &str) -> Option<(Connection, Fd<'static>)> {
    let address: Address = address.parse().ok()?;
    let Transport::Unix(socket) = address.transport() else { return None };
    let UnixSocket::File(path) = socket.path() else { return None };
    let stream = UnixStream::connect(path).await.ok()?;
    let own_end = stream.as_fd().try_clone_to_owned().ok()?;
    let (reader, writer) = stream.into_split();
    let socket = BoxedSplit::new(Box::new(reader), Box::new(LeftOpen(Some(writer))));
    Some((Builder::socket(socket).p2p().build().await.ok()?, own_end.into()))
}

/// Tokio's own half shuts the socket down when it is dropped, for every holder of it.
#[derive(Debug)]
struct LeftOpen(Option<OwnedWriteHalf>);

impl Drop for LeftOpen {
    fn drop(&mut self) {
        if let Some(writer) = self.0.take() {
            writer.forget();
        }
    }
}

#[async_trait]
impl WriteHalf for LeftOpen {
    async fn sendmsg(&mut self, buffer: &[u8], fds: &[BorrowedFd<'_>]) -> io::Result<usize> {
        self.0.as_mut().ok_or(io::ErrorKind::NotConnected)?.sendmsg(buffer, fds).await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn can_pass_unix_fd(&self) -> bool {
        true
    }
}
