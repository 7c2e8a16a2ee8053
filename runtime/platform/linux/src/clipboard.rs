//! The clipboard, and putting back what a paste has replaced.

use std::path::PathBuf;
use std::sync::Arc;

use arboard::{Error, ImageData};
use computer_core::{Code, Result};
use parking_lot::Mutex;

/// The library offers one kind at a time, so the richest is kept.
#[derive(Default)]
enum Kept {
    Files(Vec<PathBuf>),
    Text {
        plain: String,
        html: Option<String>,
    },
    Image(ImageData<'static>),
    #[default]
    Nothing,
}

#[derive(Default)]
pub struct Clipboard {
    /// Serves what we copied for as long as it lives.
    system: Arc<Mutex<Option<arboard::Clipboard>>>,
    kept: Mutex<Kept>,
}

impl Clipboard {
    /// On another thread, since the clipboard's owner may be slow to answer.
    pub async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut arboard::Clipboard) -> std::result::Result<T, Error> + Send + 'static,
    ) -> Result<T> {
        let slot = self.system.clone();
        let done = tokio::task::spawn_blocking(move || match &mut *slot.lock() {
            Some(clipboard) => job(clipboard),
            empty => job(empty.insert(arboard::Clipboard::new()?)),
        });
        let failure = |why: String| Code::RuntimeUnavailable.because(format!("the clipboard failed: {why}"));
        done.await.map_err(|error| failure(error.to_string()))?.map_err(|error| failure(error.to_string()))
    }

    pub async fn text(&self) -> Result<Option<String>> {
        self.with(|clipboard| match clipboard.get_text() {
            Err(Error::ContentNotAvailable) => Ok(None),
            text => text.map(Some),
        })
        .await
    }

    pub async fn keep(&self) -> Result<()> {
        let kept = self.with(|clipboard| {
            Ok(match (clipboard.get().file_list(), clipboard.get_text()) {
                (Ok(files), _) if !files.is_empty() => Kept::Files(files),
                (_, Ok(plain)) => {
                    Kept::Text { html: clipboard.get().html().ok().filter(|html| *html != plain), plain }
                }
                _ => clipboard.get_image().map_or(Kept::Nothing, Kept::Image),
            })
        });
        let kept = kept.await?;
        *self.kept.lock() = kept;
        Ok(())
    }

    pub async fn put_back(&self) -> Result<()> {
        let kept = std::mem::take(&mut *self.kept.lock());
        self.with(|clipboard| match kept {
            Kept::Files(files) => clipboard.set().file_list(&files),
            Kept::Text { plain, html: Some(html) } => clipboard.set_html(html, Some(plain)),
            Kept::Text { plain, html: None } => clipboard.set_text(plain),
            Kept::Image(image) => clipboard.set_image(image),
            Kept::Nothing => clipboard.clear(),
        })
        .await
    }
}
