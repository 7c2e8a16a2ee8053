//! The process that serves the clipboard. However the runtime ends, stdin closes, and it then puts back what
//! it has kept. It ends when something else is copied, or with the display.

use std::io::{self, Write};
use std::thread::JoinHandle;

use super::{Backend, Format, Order};

const MOST_BYTES: usize = 128 << 20;
/// Clipboard managers keep what has this out of their history.
const PASSING: (&str, &str) = ("x-kde-passwordManagerHint", "secret");

#[derive(Default)]
struct Holder {
    kept: Option<(Backend, Vec<Format>)>,
    offered: Option<(Format, JoinHandle<()>)>,
}

impl Holder {
    fn obey(&mut self, order: Order) -> io::Result<()> {
        match order {
            Order::Keep(backend) if self.is_ours(backend) => {}
            Order::Keep(backend) => {
                (self.kept, self.offered) = (None, None);
                self.kept = Some((backend, copy(backend)?));
            }
            Order::Offer(backend, offer) => {
                let mut content = offer.content();
                content.extend(self.kept.as_ref().map(|_| Format::new(PASSING.0, PASSING.1)));
                self.offered = Some((content[0].clone(), backend.serve(content)?));
            }
        }
        Ok(())
    }

    /// A clipboard manager may have taken our offer over. Anything else, the person has copied since.
    fn is_ours(&self, backend: Backend) -> bool {
        self.offered.as_ref().is_some_and(|(own, server)| {
            let is_same = |now: Format| now.bytes == own.bytes;
            !server.is_finished() || backend.read(&own.name).is_ok_and(|now| now.is_some_and(is_same))
        })
    }

    /// Returns the thread that has something left to serve.
    fn finish(mut self) -> Option<JoinHandle<()>> {
        match self.kept.take() {
            None => self.offered.map(|(_, server)| server),
            Some((backend, content)) if self.is_ours(backend) => {
                let is_empty = content.is_empty();
                backend.serve(content).ok().filter(|_| !is_empty)
            }
            Some(_) => None,
        }
    }
}

/// A transfer is never broken off, since some owners would wait for its end for good.
fn copy(backend: Backend) -> io::Result<Vec<Format>> {
    let mut content = Vec::<Format>::new();
    for name in backend.formats()? {
        content.extend(backend.read(&name)?);
        if content.iter().map(|format| format.bytes.len()).sum::<usize>() > MOST_BYTES {
            return Err(io::Error::other(format!("it has more than {} MiB", MOST_BYTES >> 20)));
        }
    }
    Ok(content)
}

pub fn hold() {
    _ = rustix::thread::set_name(c"computer-clip");
    let mut holder = Holder::default();
    for line in io::stdin().lines().map_while(Result::ok) {
        let done = serde_json::from_str(&line).map_err(io::Error::other).and_then(|order| holder.obey(order));
        _ = writeln!(io::stdout(), "{}", done.err().map(|error| error.to_string()).unwrap_or_default());
    }
    let server = holder.finish();
    _ = writeln!(io::stdout());
    server.map(JoinHandle::join);
}
