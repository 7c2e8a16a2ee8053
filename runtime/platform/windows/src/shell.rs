//! Windows' shell: its folders, and starting what it can open.

use std::path::PathBuf;

use windows::Win32::System::Com::*;
use windows::Win32::UI::Shell::*;
use windows::Win32::UI::WindowsAndMessaging::SHOW_WINDOW_CMD;
use windows_core::{GUID, HSTRING, PCWSTR, PWSTR, Result as Reply};

use crate::process::Process;

/// The shell's objects want an apartment for themselves, so the job gets a new thread.
pub fn in_apartment<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    let run = || {
        let joined = unsafe { CoInitializeEx(None, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE) };
        let result = job();
        if joined.is_ok() {
            unsafe { CoUninitialize() };
        }
        result
    };
    std::thread::scope(|scope| {
        scope.spawn(run).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// # Safety
/// The text must be one that the shell has allocated for us to free.
pub unsafe fn take_text(text: Reply<PWSTR>) -> Option<String> {
    let text = text.ok()?;
    let own = unsafe { text.to_string() }.ok();
    unsafe { CoTaskMemFree(Some(text.0.cast())) };
    own
}

pub fn known_folder(id: &GUID) -> Option<PathBuf> {
    unsafe { take_text(SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, None)) }.map(Into::into)
}

/// The process inherits none of our handles. There is none if a running program took over.
pub fn execute(file: &str, arguments: &str, show: SHOW_WINDOW_CMD) -> Reply<Option<Process>> {
    let (file, arguments) = (HSTRING::from(file), HSTRING::from(arguments));
    let mut request = SHELLEXECUTEINFOW {
        cbSize: size_of::<SHELLEXECUTEINFOW>() as u32,
        fMask: SEE_MASK_NOCLOSEPROCESS | SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
        lpFile: PCWSTR(file.as_ptr()),
        lpParameters: PCWSTR(arguments.as_ptr()),
        nShow: show.0,
        ..Default::default()
    };
    unsafe { ShellExecuteExW(&mut request).map(|()| Process::adopt(request.hProcess)) }
}
