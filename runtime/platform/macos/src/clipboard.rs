//! The pasteboard, and putting back what a paste has replaced.

use computer_core::{Clip, Code, Result};
use computer_portable::calls::ask;
use parking_lot::Mutex;

use crate::system::{Item, pasteboard};

const PLAIN_TEXT: &str = "public.utf8-plain-text";

/// It is not made for two threads at once.
static TURN: Mutex<()> = Mutex::new(());

/// On another thread, since the pasteboard's owner may be slow to answer.
async fn in_turn<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    ask(move || {
        let _turn = TURN.lock();
        Ok(job())
    })
    .await
}

async fn replace(items: Vec<Item>) -> Result<()> {
    let is_written = in_turn(|| pasteboard::replace(items)).await?;
    is_written.then_some(()).ok_or_else(|| Code::RuntimeUnavailable.because("the pasteboard refused"))
}

pub async fn text() -> Result<Option<String>> {
    in_turn(pasteboard::text).await
}

pub async fn set_text(text: String) -> Result<()> {
    replace(vec![vec![(PLAIN_TEXT.into(), text.into())]]).await
}

#[derive(Default)]
pub struct Clipboard {
    /// What it held, and the text that has taken its place.
    lent: Mutex<Option<(Vec<Item>, String)>>,
}

impl Clipboard {
    /// `None` if the person has copied something else since.
    async fn take_kept(&self) -> Result<Option<Vec<Item>>> {
        let Some((kept, lent)) = self.lent.lock().take() else { return Ok(None) };
        Ok((text().await? == Some(lent)).then_some(kept))
    }

    pub async fn lend(&self, text: String) -> Result<()> {
        let kept = match self.take_kept().await? {
            Some(kept) => kept,
            None => in_turn(pasteboard::items)
                .await?
                .ok_or_else(|| Clip::refusal("one of its types cannot be copied"))?,
        };
        *self.lent.lock() = Some((kept, text.clone()));
        set_text(text).await
    }

    pub async fn put_back(&self) -> Result<()> {
        let Some(kept) = self.take_kept().await? else { return Ok(()) };
        replace(kept).await
    }
}
