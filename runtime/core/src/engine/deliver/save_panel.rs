//! A path in macOS' Save panel, whose field would take all of it for a name with colons.

use std::path::{Path, PathBuf};

use super::keyboard::{chord_strokes, pieces};
use crate::engine::backoff::STEP;
use crate::engine::context::ActionContext;
use crate::engine::goal::Goal;
use crate::tree::snapshot::{Item, Snapshot};
use crate::{Code, Input, Reach, Result, Role, Window};

/// The folder and the name, if the text is a path.
pub(super) fn path_in(text: &str) -> Option<(PathBuf, &str)> {
    let (folder, name) = text.rsplit_once('/').filter(|_| text.starts_with('/') || text.starts_with("~/"))?;
    Some(match folder.strip_prefix('~') {
        Some(rest) => (std::env::home_dir()?.join(rest.trim_start_matches('/')), name),
        None => (Path::new("/").join(folder), name),
    })
}

impl ActionContext<'_> {
    pub(super) async fn set_path(&mut self, id: u64, folder: &Path, name: &str) -> Result<Goal> {
        // Go to Folder would complete it to another.
        if !folder.is_dir() {
            return Err(Code::InvalidArgument.because(format!("there is no folder {folder:?}")));
        }
        self.require_input()?;
        self.nudge(&chord_strokes("mod+shift+g")?).await?;
        let no_sheet = || Code::NotActionable.because("the panel did not open Go to Folder");
        let sheet = self.await_sheet(true).await?.ok_or_else(no_sheet)?;
        self.enter_folder(&sheet, &folder.to_string_lossy()).await?;
        if self.await_sheet(false).await?.is_some() {
            return Err(Code::NotActionable.because(format!("the panel did not go to {folder:?}")));
        }
        let own_name = folder.file_name().and_then(|name| name.to_str());
        let shows_it = |item: &Item| item.role == Role::Combobox && item.value.as_deref() == own_name;
        let has_arrived = self.until(STEP, |now| now.items.iter().any(shows_it)).await?;
        let goal = Box::pin(self.replace_text(id, name)).await?;
        self.log.count_steps_as_action();
        // The panel may show a folder under a translated name.
        Ok(if has_arrived { goal } else { Goal::Unreadable })
    }

    /// The panel's sheet, once it is there or gone as wanted, or the time is up.
    async fn await_sheet(&mut self, is_wanted: bool) -> Result<Option<Window>> {
        let mut backoff = self.backoff(STEP * 2);
        loop {
            self.refresh().await?;
            let sheet = self.resolved.blocked_by();
            if sheet.is_some() == is_wanted || !backoff.again().await {
                return Ok(sheet.cloned());
            }
        }
    }

    async fn enter_folder(&mut self, sheet: &Window, folder: &str) -> Result<()> {
        let platform = &self.engine.platform;
        platform.input(Some(sheet), &chord_strokes("mod+a")?).await?;
        for (_, piece) in pieces(folder) {
            self.engine.check_person(&self.lease)?;
            platform.input(Some(sheet), &[Input::Text(piece)]).await?;
        }
        let holds_it = |now: Snapshot| now.items.iter().any(|item| item.value.as_deref() == Some(folder));
        let mut backoff = self.backoff(STEP);
        while !holds_it(self.engine.snapshot(sheet, Reach::SCREEN).await?) {
            if !backoff.again().await {
                return Err(Code::NotActionable.because("Go to Folder did not take the path"));
            }
        }
        platform.input(Some(sheet), &chord_strokes("enter")?).await
    }
}
