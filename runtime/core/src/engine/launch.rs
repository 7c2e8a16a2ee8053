//! Finding or starting an installed application.

use std::path::Path;
use std::time::Duration;

use tokio::time::Instant;

use super::Engine;
use super::backoff::Backoff;
use super::condition::Watch;
use super::goal::Goal;
use super::guard::denied;
use super::scope::is_app;
use super::settle::is_among;
use crate::apps::choose_app;
use crate::wire::{Delivery, Launch, Outcome, Readback, ReadbackKind, Route};
use crate::{App, Code, Error, Reach, Result, Sent, Started, Window};

/// An office suite's first start takes far longer than an action's usual timeout.
const START_TIME: Duration = Duration::from_secs(60);
/// How long an application that has just shown its window may leave calls unanswered.
const BUSY_TIME: Duration = Duration::from_secs(15);
/// How long to hope for a window that is plainly the right one, while there is one that may be.
const SECOND_BEST: Duration = Duration::from_secs(3);
/// How long a window manager may take to give a new window the focus.
const FOCUS_DELAY: Duration = Duration::from_millis(500);

struct Wanted<'a> {
    request: &'a Launch,
    app: Result<App>,
    before: Vec<Window>,
    launched: Option<(u32, String)>,
}

impl Wanted<'_> {
    fn owns(&self, window: &Window) -> bool {
        is_app(window, &self.request.app)
            || self.app.as_ref().is_ok_and(|app| app.owns(window))
            || self.launched.as_ref().is_some_and(|(pid, class)| (window.pid, &window.app) == (*pid, class))
    }

    fn names_the_file(&self, window: &Window) -> bool {
        let name = self.request.file.as_ref().and_then(|file| Path::new(file).file_name()?.to_str());
        name.is_some_and(|name| window.title.contains(name))
    }

    /// A title that named the file before may be that of another file of the same name.
    fn took_the_file(&self, window: &Window) -> bool {
        self.names_the_file(window) && self.has_new_title(window)
    }

    fn has_new_title(&self, window: &Window) -> bool {
        !self.before.iter().any(|old| old.key == window.key && old.title == window.title)
    }
}

/// Java titles a window that has no frame `win0`, `win1` and so on.
fn is_javas_splash(window: &Window) -> bool {
    window.title.strip_prefix("win").is_some_and(|number| number.parse::<u8>().is_ok())
}

impl Engine {
    pub(super) async fn launch(&self, request: Launch) -> Result<Outcome> {
        let (mut lease, policy) = (self.lease.lock().await, self.policy());
        let (allowed, others) = self.platform.apps().into_iter().partition(|app| policy.allows_app(app));
        let app =
            choose_app(allowed, &request.app).map_err(|missing| match choose_app(others, &request.app) {
                Ok(_) if missing.code == Code::AppNotFound => denied(&format!("{:?}", request.app)),
                _ => missing,
            });
        let launched = app.as_ref().ok().and_then(|app| lease.launched.get(&app.command).cloned());
        let wanted = Wanted { request: &request, app, before: self.windows().await?, launched };
        let running = wanted.before.iter().rfind(|window| wanted.owns(window) && window.owner.is_none());
        let mut outcome = Outcome::default();
        if let (Some(pattern), Some(window)) = (&request.expect, running) {
            outcome.expected_before =
                Some(self.look_for(pattern, &self.watch_launched(window, &wanted)).await?);
        }
        if let Some(window) = running.filter(|_| request.file.is_none()) {
            drop(lease);
            self.show_launched(window, &self.watch_launched(window, &wanted), &wanted, &mut outcome).await?;
            return Ok(outcome);
        }
        outcome.route = Some(Route::System);
        self.note_home(&mut lease, None).await?;
        let mut home = lease.home.take().filter(|_| policy.delivery != Delivery::Foreground);
        let app = wanted.app.as_ref().map_err(Clone::clone)?;
        let mut process = self.platform.launch(app, request.file.as_deref()).await?;
        let least = if running.is_some() { SECOND_BEST * 2 } else { START_TIME };
        let mut window = self.await_window(&wanted, app, running, process.as_mut(), least).await?;
        loop {
            // At once, since a window that has closed again no longer leads to its owner.
            let watch = self.watch_launched(&window, &wanted);
            if let Some(home) = &mut home {
                home.pid = window.pid;
                self.await_focus(&window, FOCUS_DELAY).await;
                _ = self.return_focus(home).await;
            }
            if window.pid == process.pid() {
                lease.launched.insert(app.command.clone(), (window.pid, window.app.clone()));
            }
            drop(lease);
            let shown = tokio::select! {
                shown = self.show_started(&window, &watch, &wanted, &mut outcome) => shown,
                never = self.stand_back(home.clone()) => match never {},
            };
            let Err(error) = shown else {
                self.note_launch(process);
                return Ok(outcome);
            };
            let error = error.sent(Sent::Yes);
            if error.code != Code::WindowNotFound {
                return Err(error);
            }
            // It may have been a splash screen.
            window = self
                .await_window(&wanted, app, running, process.as_mut(), SECOND_BEST * 2)
                .await
                .or(Err(error))?;
            lease = self.lease.lock().await;
        }
    }

    fn watch_launched(&self, window: &Window, wanted: &Wanted) -> Watch {
        Watch {
            within: Some(self.describe(window).reference),
            pid: window.pid,
            windows_before: Some(wanted.before.clone()),
            any_window: false,
        }
    }

    /// Returns the window that it opened, or the one whose title shows that it took the file.
    async fn await_window(
        &self,
        wanted: &Wanted<'_>,
        app: &App,
        running: Option<&Window>,
        process: &mut dyn Started,
        least: Duration,
    ) -> Result<Window> {
        let limit = least.max(Duration::from_millis(wanted.request.timeout_ms));
        let mut backoff = Backoff::new(&self.activity, process.pid(), limit);
        let mut second_best_since = None;
        loop {
            let mut windows = self.windows().await.map_err(|error| error.sent(Sent::Yes))?;
            windows.retain(|window| !is_javas_splash(window));
            let is_new = |window: &Window| !is_among(&wanted.before, window);
            let is_kin = |window: &Window| {
                process.includes(window.pid) || running.is_some_and(|old| old.pid == window.pid)
            };
            let is_best = |window: &&Window| {
                (wanted.owns(window) && (is_new(window) || wanted.took_the_file(window)))
                    || (is_new(window) && (window.pid == process.pid() || (window.dialog && is_kin(window))))
            };
            // A title may give the file by another name, as GIMP's does.
            let second_best = windows.iter().rfind(|window| {
                is_kin(window) && (wanted.has_new_title(window) || wanted.names_the_file(window))
            });
            second_best_since = second_best.and(second_best_since.or(Some(Instant::now())));
            let waited = second_best_since.is_some_and(|since| since.elapsed() > SECOND_BEST);
            let best = windows.iter().filter(is_best).min_by_key(|window| !wanted.names_the_file(window));
            if let Some(window) = best.or(second_best.filter(|_| waited)) {
                return Ok(window.clone());
            }
            if let Some(how) = process.failure() {
                let error = Code::AppNotFound.because(format!("{} failed to start: {how}", app.name));
                return Err(error.sent(Sent::Yes).next("start it from a terminal to see why"));
            }
            if !backoff.again().await {
                let error = Code::NotResponding.because(format!(
                    "{} showed no new window in {} s",
                    app.name,
                    limit.as_secs()
                ));
                return Err(error.sent(Sent::Yes).next("list the windows before you launch it again"));
            }
        }
    }

    /// An application that is still starting may fall silent at any moment, also after its first answers.
    async fn show_started(
        &self,
        window: &Window,
        watch: &Watch,
        wanted: &Wanted<'_>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let timeout = Duration::from_millis(wanted.request.timeout_ms);
        let (mark, windows) = (self.activity.mark(), self.windows().await?);
        let before = self.baseline(windows, self.frame(window), false);
        let mut backoff = Backoff::new(&self.activity, window.pid, timeout.max(BUSY_TIME));
        let may_pass = |error: Error| error.code != Code::PermissionDenied;
        while self.first_snapshot(window).await.is_err_and(may_pass) && backoff.again().await {}
        loop {
            let shown = match self.settle(&before, &Goal::Open, mark, timeout).await {
                Ok(_) => self.show_launched(window, watch, wanted, outcome).await,
                Err(error) => Err(error),
            };
            let is_silent = shown.as_ref().is_err_and(|error| error.code == Code::NotResponding);
            if !is_silent || !backoff.again().await {
                return shown;
            }
        }
    }

    async fn show_launched(
        &self,
        window: &Window,
        watch: &Watch,
        wanted: &Wanted<'_>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let timeout = Duration::from_millis(wanted.request.timeout_ms);
        if let Some(pattern) = &wanted.request.expect {
            outcome.expected =
                Some(self.wait_for(pattern, watch, outcome.expected_before.as_ref(), timeout).await?);
        }
        let resolved = self.resolve(watch.within.as_deref()).await?;
        let is_open = !resolved.named.dialog
            && (wanted.request.file.is_none() || wanted.took_the_file(&resolved.named));
        outcome.readback = Some(Readback::of_state(ReadbackKind::Usual, "open", true, is_open));
        let is_beside = |other: &&Window| {
            other.pid == window.pid
                && !is_among(&wanted.before, other)
                && ![&window.key, &resolved.window.key].contains(&&other.key)
        };
        outcome.opened.clear();
        for shown in [&resolved.window].into_iter().chain(resolved.windows.iter().filter(is_beside)) {
            outcome.opened.push(self.view(&self.snapshot(shown, Reach::SCREEN).await?));
        }
        Ok(())
    }
}
