//! Installed applications, which are the bundles in the Applications folders.

use std::path::{Path, PathBuf};
use std::time::Duration;

use block2::RcBlock;
use computer_core::{App, Result, Sent, Started};
use computer_portable::apps::{failed_to_start, opens_no_files, runs_files};
use objc2::rc::autoreleasepool;
use objc2_app_kit::{NSRunningApplication, NSWorkspace, NSWorkspaceOpenConfiguration};
use objc2_foundation::{NSArray, NSBundle, NSError, NSFileManager, NSString, NSURL};
use tokio::sync::mpsc;
use tokio::time::timeout;
use walkdir::WalkDir;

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
    autoreleasepool(|_| bundles.filter_map(|bundle| app(bundle.path())).collect())
}

fn app(bundle: &Path) -> Option<App> {
    let path = NSString::from_str(bundle.to_str()?);
    let shown = NSFileManager::defaultManager().displayNameAtPath(&path).to_string();
    let identifier =
        NSBundle::bundleWithPath(&path).and_then(|own| own.bundleIdentifier()).map(|id| id.to_string());
    Some(App {
        name: bundle.file_stem()?.to_str()?.into(),
        aliases: [shown.trim_end_matches(".app").into()].into_iter().chain(identifier).collect(),
        command: path.to_string(),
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
}

/// Gives its process id, or why it has none.
fn open(app: &App, file: Option<&str>) -> mpsc::UnboundedReceiver<std::result::Result<u32, String>> {
    let (tell, told) = mpsc::unbounded_channel();
    let done = RcBlock::new(move |running: *mut NSRunningApplication, error: *mut NSError| {
        // SAFETY: each is null or lives through this call.
        let (running, error) = unsafe { (running.as_ref(), error.as_ref()) };
        let why = || error.map(|error| error.localizedDescription().to_string()).unwrap_or_default();
        _ = tell.send(running.map(|running| running.processIdentifier() as u32).ok_or_else(why));
    });
    let url = |path: &str| NSURL::fileURLWithPath(&NSString::from_str(path));
    let (workspace, how, bundle) =
        (NSWorkspace::sharedWorkspace(), NSWorkspaceOpenConfiguration::configuration(), url(&app.command));
    match file.map(|file| NSArray::from_retained_slice(&[url(file)])) {
        Some(files) => workspace.openURLs_withApplicationAtURL_configuration_completionHandler(
            &files,
            &bundle,
            &how,
            Some(&done),
        ),
        None => workspace.openApplicationAtURL_configuration_completionHandler(&bundle, &how, Some(&done)),
    }
    told
}

pub async fn start(app: &App, file: Option<&str>) -> Result<Box<dyn Started>> {
    if file.is_some() && runs_files(app) {
        return Err(opens_no_files(app));
    }
    let mut told = autoreleasepool(|_| open(app, file));
    match timeout(START_TIME, told.recv()).await {
        Ok(Some(started)) => Ok(Box::new(Launched(started.map_err(|why| failed_to_start(app, why))?))),
        _ => Err(failed_to_start(app, "macOS did not answer").sent(Sent::Unknown)),
    }
}
