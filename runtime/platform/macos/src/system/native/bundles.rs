//! Applications' bundles, and opening them.

use block2::RcBlock;
use objc2::rc::autoreleasepool;
use objc2_app_kit::{NSRunningApplication, NSWorkspace, NSWorkspaceOpenConfiguration};
use objc2_foundation::{NSArray, NSBundle, NSError, NSFileManager, NSString, NSURL};
use tokio::sync::mpsc;

/// The name that it shows, and its identifier.
pub fn describe_bundle(path: &str) -> (String, Option<String>) {
    autoreleasepool(|_| {
        let path = NSString::from_str(path);
        let identifier = NSBundle::bundleWithPath(&path).and_then(|own| own.bundleIdentifier());
        (
            NSFileManager::defaultManager().displayNameAtPath(&path).to_string(),
            identifier.map(|id| id.to_string()),
        )
    })
}

pub fn is_package(path: &str) -> bool {
    NSWorkspace::sharedWorkspace().isFilePackageAtPath(&NSString::from_str(path))
}

/// Gives its process id, or why it has none.
pub fn open(bundle: &str, file: Option<&str>) -> mpsc::UnboundedReceiver<Result<u32, String>> {
    let (tell, told) = mpsc::unbounded_channel();
    let done = RcBlock::new(move |running: *mut NSRunningApplication, error: *mut NSError| {
        // SAFETY: each is null or lives through this call.
        let (running, error) = unsafe { (running.as_ref(), error.as_ref()) };
        let why = || error.map(|error| error.localizedDescription().to_string()).unwrap_or_default();
        _ = tell.send(running.map(|running| running.processIdentifier() as u32).ok_or_else(why));
    });
    let url = |path: &str| NSURL::fileURLWithPath(&NSString::from_str(path));
    let (workspace, how, bundle) =
        (NSWorkspace::sharedWorkspace(), NSWorkspaceOpenConfiguration::configuration(), url(bundle));
    autoreleasepool(|_| match file.map(|file| NSArray::from_retained_slice(&[url(file)])) {
        Some(files) => workspace.openURLs_withApplicationAtURL_configuration_completionHandler(
            &files,
            &bundle,
            &how,
            Some(&done),
        ),
        None => workspace.openApplicationAtURL_configuration_completionHandler(&bundle, &how, Some(&done)),
    });
    told
}
