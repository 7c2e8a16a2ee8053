//! Finding or starting an installed application.

use std::path::Path;
use std::time::Duration;

use super::Engine;
use super::condition::Watch;
use super::goal::Goal;
use super::patience::Patience;
use super::scope::{front, is_app};
use super::settle::is_among;
use crate::names::words;
use crate::wire::{Launch, Outcome, Readback, ReadbackKind, Route};
use crate::{App, Code, Reach, Result, Sent, Window};

/// An office suite's first start takes far longer than an action's usual timeout.
const START_TIME: Duration = Duration::from_secs(60);
const APPS_SUGGESTED: usize = 40;

impl Engine {
    pub(super) async fn launch(&self, request: Launch) -> Result<Outcome> {
        let hands = self.hands.lock().await;
        let before = self.windows().await?;
        let app = choose_app(self.platform.apps(), &request.app);
        let belongs = |window: &Window| {
            is_app(window, &request.app)
                || app.iter().flat_map(names).any(|name| words(&window.app) == words(name))
        };
        let mut watch = Watch { windows_before: Some(before.clone()), ..Watch::default() };
        let mut outcome = Outcome::default();
        let running = before.iter().rfind(|window| belongs(window) && window.owner.is_none());
        if let (Some(pattern), Some(window)) = (&request.expect, running) {
            watch.within = Some(self.describe(window).reference);
            outcome.expected_before = self.judge(pattern, &watch).await?.holds;
        }
        let timeout = Duration::from_millis(request.timeout_ms);
        let window = match running.filter(|_| request.file.is_none()) {
            Some(window) => window.clone(),
            None => {
                outcome.route = Some(Route::System);
                let limit = if running.is_some() { timeout } else { timeout.max(START_TIME) };
                self.start(&app.clone()?, request.file.as_deref(), &before, belongs, limit).await?
            }
        };
        let sent = if outcome.route.is_some() { Sent::Yes } else { Sent::No };
        let shown = self.show_launched(&window, &request, watch, &mut outcome);
        drop(hands);
        shown.await.map_err(|error| error.sent(sent))?;
        Ok(outcome)
    }

    async fn show_launched(
        &self,
        window: &Window,
        request: &Launch,
        mut watch: Watch,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let (reference, timeout) =
            (self.describe(window).reference, Duration::from_millis(request.timeout_ms));
        if outcome.route.is_some() {
            let (mark, windows) = (self.activity.mark(), self.windows().await?);
            let snapshot = self.first_snapshot(window).await?;
            let empty = self.baseline(windows, self.frame(&snapshot.window), false);
            self.settle(&empty, &Goal::Open, mark, timeout).await?;
        }
        if let Some(pattern) = &request.expect {
            watch.within = Some(reference.clone());
            outcome.expected = Some(self.wait_for(pattern, &watch, window.pid, timeout).await?);
        }
        let setting = self.setting(Some(&reference)).await?;
        let stem = request.file.as_ref().and_then(|file| Path::new(file).file_name()?.to_str());
        let is_open = stem.is_none_or(|stem| setting.named.title.contains(stem));
        outcome.readback = Some(Readback::of_state(ReadbackKind::Likely, "open", true, is_open));
        let snapshot = self.snapshot(front(&setting.windows, &setting.named), Reach::SCREEN).await?;
        outcome.opened.push(self.view(&snapshot));
        Ok(())
    }

    /// Returns the window that it opened, or the one whose title shows that it took the file.
    async fn start(
        &self,
        app: &App,
        file: Option<&str>,
        before: &[Window],
        belongs: impl Fn(&Window) -> bool,
        limit: Duration,
    ) -> Result<Window> {
        let mut process = self.platform.launch(app, file).await?;
        let mut patience = Patience::new(&self.activity, process.pid(), limit);
        let name = file.and_then(|file| Path::new(file).file_name()?.to_str());
        loop {
            let windows = self.windows().await.map_err(|error| error.sent(Sent::Yes))?;
            let shows_it = |window: &&Window| {
                let took_file = name.is_some_and(|name| window.title.contains(name));
                (belongs(window) || window.pid == process.pid()) && (!is_among(before, window) || took_file)
            };
            if let Some(window) = windows.iter().rfind(shows_it) {
                return Ok(window.clone());
            }
            if let Some(how) = process.failure() {
                let error = Code::AppNotFound.because(format!("{} failed to start: {how}", app.name));
                return Err(error.sent(Sent::Yes).next("start it from a terminal to see why"));
            }
            if !patience.again().await {
                let error = Code::NotResponding.because(format!(
                    "{} showed no new window in {} s",
                    app.name,
                    limit.as_secs()
                ));
                return Err(error.sent(Sent::Yes).next("list the windows before you launch it again"));
            }
        }
    }
}

fn names(app: &App) -> impl Iterator<Item = &String> {
    std::iter::once(&app.name).chain(&app.aliases)
}

fn choose_app(apps: Vec<App>, name: &str) -> Result<App> {
    let wanted = words(name);
    let tests: [&dyn Fn(&App) -> bool; 3] = [
        &|app| words(&app.name) == wanted,
        &|app| app.aliases.iter().any(|alias| words(alias) == wanted),
        &|app| words(&app.name).ends_with(&wanted),
    ];
    let list = |apps: &[&App]| {
        let mut names: Vec<_> = apps.iter().map(|app| format!("{:?}", app.name)).collect();
        names.sort();
        names.dedup();
        let rest = names.split_off(names.len().min(APPS_SUGGESTED)).len();
        names.join(", ") + &if rest > 0 { format!(" and {rest} more") } else { String::new() }
    };
    for test in tests.iter().filter(|_| !wanted.is_empty()) {
        match &apps.iter().filter(|app| test(app)).collect::<Vec<_>>()[..] {
            [] => {}
            [first, rest @ ..] if rest.iter().all(|other| other.name == first.name) => {
                return Ok(App::clone(first));
            }
            several => {
                let error = Code::AmbiguousTarget.because(format!("{name:?} fits {}", list(several)));
                return Err(error.next("pass one of these names"));
            }
        }
    }
    let shares_a_word =
        |app: &&App| names(app).flat_map(|name| words(name)).any(|word| wanted.contains(&word));
    let near: Vec<_> = apps.iter().filter(shares_a_word).collect();
    let offered = if near.is_empty() { apps.iter().collect() } else { near };
    Err(Code::AppNotFound
        .because(format!("no installed application is called {name:?}; there are {}", list(&offered))))
}
