//! Installed applications, which are the bundles in the Applications folders.

use std::path::{Path, PathBuf};
use std::time::Duration;

use computer_core::{App, Result, Sent, Started};
use computer_portable::apps::{failed_to_start, opens_no_files, would_run};
use tokio::time::timeout;
use walkdir::WalkDir;

use crate::system;

const FOLDERS: [&str; 4] = [
    "/Applications",
    "/System/Applications",
    "/System/Library/CoreServices/Applications",
    "/System/Library/CoreServices/Finder.app",
];
const MOST_LEVELS: usize = 3;
/// Gatekeeper reads all of a bundle before its first start.
const START_TIME: Duration = Duration::from_secs(60);

fn is_bundle(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "app")
}

/// The user's own come first.
pub fn installed() -> Vec<App> {
    let folders = std::env::home_dir()
        .map(|home| home.join("Applications"))
        .into_iter()
        .chain(FOLDERS.map(PathBuf::from));
    let is_outside_bundles = |entry: &walkdir::DirEntry| !entry.path().parent().is_some_and(is_bundle);
    let entries = folders.flat_map(|folder| {
        WalkDir::new(folder).max_depth(MOST_LEVELS).into_iter().filter_entry(is_outside_bundles)
    });
    let bundles = entries.flatten().filter(|entry| is_bundle(entry.path()));
    bundles.filter_map(|bundle| app(bundle.path())).collect()
}

fn app(bundle: &Path) -> Option<App> {
    let (shown, identifier) = system::describe_bundle(bundle.to_str()?);
    Some(App {
        name: bundle.file_stem()?.to_str()?.into(),
        aliases: [shown.trim_end_matches(".app").into()].into_iter().chain(identifier).collect(),
        command: bundle.to_str()?.into(),
    })
}

/// It is launchd's child and not ours, so how it ends is not known.
struct Launched(u32);

impl Started for Launched {
    fn pid(&self) -> u32 {
        self.0
    }

    fn includes(&self, pid: u32) -> bool {
        pid == self.0
    }

    fn failure(&mut self) -> Option<String> {
        None
    }

    fn may_have_died(&self) -> bool {
        system::program(self.0).is_empty()
    }
}

pub async fn start(app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
    // Finder would start a package, as it would an application.
    if file.is_some_and(|file| would_run(app, Path::new(file).is_dir() && !system::is_package(file))) {
        return Err(opens_no_files(app));
    }
    let mut told = system::open(&app.command, file);
    match timeout(START_TIME, told.recv()).await {
        Ok(Some(started)) => Ok(Box::new(Launched(started.map_err(|why| failed_to_start(app, why))?))),
        _ => Err(failed_to_start(app, "macOS did not answer").sent(Sent::Unknown)),
    }
}
