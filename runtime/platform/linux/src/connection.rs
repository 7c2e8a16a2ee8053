//! One D-Bus connection on which many calls are in flight at once.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use zbus::{Connection, Message, MessageStream};

pub const MOST_QUEUED: usize = 4096;

pub struct Pipelined {
    connection: Connection,
    pending: Mutex<HashMap<NonZeroU32, oneshot::Sender<Message>>>,
    alive: AtomicBool,
}

impl Pipelined {
    pub fn new(connection: Connection) -> Arc<Self> {
        Arc::new(Self { connection, pending: Mutex::default(), alive: true.into() })
    }

    /// Until the connection ends, hands each reply to its caller, and all else to `hear`.
    pub fn listen(self: &Arc<Self>, hear: impl Fn(&Message) + Send + 'static) {
        let (own, mut stream) = (self.clone(), MessageStream::from(&self.connection));
        tokio::spawn(async move {
            while let Some(Ok(message)) = stream.next().await {
                match message.header().reply_serial() {
                    Some(serial) => {
                        _ = own.pending.lock().remove(&serial).map(|caller| caller.send(message.clone()))
                    }
                    None => hear(&message),
                }
            }
            own.alive.store(false, Ordering::Relaxed);
            own.pending.lock().clear();
        });
    }

    pub fn is_alive(&self) -> bool {
        self.alive.load(Ordering::Relaxed)
    }

    /// `None` if the connection has ended.
    pub async fn exchange(&self, message: &Message) -> Option<Message> {
        let (caller, reply) = oneshot::channel();
        let pending = Pending(self, message.primary_header().serial_num());
        self.pending.lock().insert(pending.1, caller);
        self.is_alive().then_some(())?;
        self.connection.send(message).await.ok()?;
        reply.await.ok()
    }
}

/// Forgets a call that timed out or was dropped.
struct Pending<'a>(&'a Pipelined, NonZeroU32);

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        self.0.pending.lock().remove(&self.1);
    }
}
