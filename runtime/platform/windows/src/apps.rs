//! Installed applications, which are those in the Start menu: its shortcuts, and the entries of AppsFolder.

use std::path::Path;

use computer_core::{App, Code, Result, Sent, Started};
use computer_portable::apps::{failed_to_start, opens_no_files, would_run};
use computer_portable::windows::programs::{
    FILE_EXPLORER, hosts_consoles, is_package, name_of_entry, name_of_program, quoted,
};
use walkdir::WalkDir;
use windows::Win32::Storage::FileSystem::FILE_FLAGS_AND_ATTRIBUTES;
use windows::Win32::System::Com::*;
use windows::Win32::UI::Shell::*;
use windows::Win32::UI::WindowsAndMessaging::SW_SHOWNORMAL;
use windows_core::{HSTRING, Interface, Result as Reply, w};

use crate::process::{Process, lineage, own_children};
use crate::shell::{execute, in_apartment, known_folder, take_text};

/// The user's own come first.
pub fn installed() -> Vec<App> {
    in_apartment(|| {
        let folders =
            [FOLDERID_StartMenu, FOLDERID_CommonStartMenu].into_iter().filter_map(|id| known_folder(&id));
        let shortcuts = folders.flat_map(WalkDir::new).flatten().filter_map(|entry| shortcut(entry.path()));
        let mut apps: Vec<_> = shortcuts.collect();
        for entry in entries().unwrap_or_default() {
            match apps.iter_mut().find(|app| app.name == entry.name && !is_package(&entry.command)) {
                Some(shortcut) => shortcut.aliases.extend(entry.aliases),
                None => apps.push(entry),
            }
        }
        apps
    })
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

/// The program that a shortcut starts, and whether it has arguments. The shell's own places have no program.
fn target(shortcut: &Path) -> Reply<(String, bool)> {
    let (mut path, mut arguments) = ([0; 1024], [0; 2]);
    unsafe {
        let link: IShellLinkW = CoCreateInstance(&ShellLink, None, CLSCTX_INPROC_SERVER)?;
        link.cast::<IPersistFile>()?.Load(&HSTRING::from(shortcut), STGM_READ)?;
        link.GetPath(&mut path, std::ptr::null_mut(), 0)?;
        link.GetArguments(&mut arguments)?;
    }
    let length = path.iter().position(|&unit| unit == 0).unwrap_or_default();
    Ok((String::from_utf16_lossy(&path[..length]), arguments[0] != 0))
}

fn shortcut(path: &Path) -> Option<App> {
    let (program, has_arguments) = has_extension(path, "lnk").then(|| target(path).ok())??;
    if !(program.is_empty() || has_extension(program.as_ref(), "exe")) {
        return None;
    }
    let item: Option<IShellItem> = unsafe { SHCreateItemFromParsingName(&HSTRING::from(path), None) }.ok();
    let shown = item.and_then(|item| unsafe { take_text(item.GetDisplayName(SIGDN_NORMALDISPLAY)) });
    let stem = path.file_stem()?.to_str()?;
    // With arguments, the program is a host for several applications.
    let program = (!has_arguments && !program.is_empty()).then(|| name_of_program(&program));
    Some(App {
        name: shown.as_deref().map_or(stem, |shown| shown.trim_end_matches(".lnk")).into(),
        aliases: [stem.into()].into_iter().chain(program).collect(),
        command: path.to_str()?.into(),
    })
}

/// Each has its AppUserModelID, or its program's path, for a command.
fn entries() -> Reply<Vec<App>> {
    let items: IEnumShellItems = unsafe {
        let folder: IShellItem = SHGetKnownFolderItem(&FOLDERID_AppsFolder, KF_FLAG_DEFAULT, None)?;
        folder.BindToHandler(None, &BHID_EnumItems)?
    };
    let next = || {
        let mut item = [None];
        unsafe { items.Next(&mut item, None) }.ok().and(item[0].take())
    };
    let entry = |item: IShellItem| {
        let name = |form| unsafe { take_text(item.GetDisplayName(form)) };
        let id = name(SIGDN_PARENTRELATIVEPARSING)?;
        let aliases = [name_of_entry(&id)?].into_iter().chain((id == FILE_EXPLORER).then(|| id.clone()));
        Some(App { name: name(SIGDN_NORMALDISPLAY)?, aliases: aliases.collect(), command: id })
    };
    Ok(std::iter::from_fn(next).filter_map(entry).collect())
}

/// To a program of the console, a file is a script.
fn is_for_the_console(shortcut: &str) -> bool {
    target(shortcut.as_ref()).is_ok_and(|(program, _)| {
        let kind = unsafe {
            SHGetFileInfoW(&HSTRING::from(program), FILE_FLAGS_AND_ATTRIBUTES(0), None, 0, SHGFI_EXETYPE)
        };
        // The high word is the version of Windows that a program with windows needs.
        kind != 0 && kind >> 16 == 0
    })
}

struct Launched {
    /// None if a running program took over.
    process: Option<Process>,
    is_for_the_console: bool,
}

impl Launched {
    fn exit_code(&self) -> Option<u32> {
        self.process.as_ref()?.wait(0)
    }
}

impl Started for Launched {
    fn pid(&self) -> u32 {
        self.process.as_ref().map_or(0, Process::pid)
    }

    fn includes(&self, pid: u32) -> bool {
        let name = || Process::open(pid).and_then(|own| own.name()).unwrap_or_default();
        (self.process.is_some() && lineage(pid).contains(&self.pid()))
            || (self.is_for_the_console && hosts_consoles(&name()))
    }

    /// Explorer and other launchers end with 1 once they have handed over, so only a higher code counts.
    fn failure(&mut self) -> Option<String> {
        self.exit_code().filter(|&code| code > 1).map(|code| format!("exit code {code:#x}"))
    }

    /// Task Manager ends a process with 1 too.
    fn may_have_died(&self) -> bool {
        self.exit_code().is_some_and(|code| code != 0)
    }
}

/// A UWP application gets a file only through its file contract, and a packaged desktop one may lack that.
/// Wine has no packages, so this rests on microsoft/WindowsAppSDK#2856 and on no test.
fn activate(id: &str, file: Option<&str>) -> Reply<Option<Process>> {
    let (id, arguments) = (HSTRING::from(id), HSTRING::from(file.map(quoted).unwrap_or_default()));
    let pid = unsafe {
        let manager: IApplicationActivationManager =
            CoCreateInstance(&ApplicationActivationManager, None, CLSCTX_LOCAL_SERVER)?;
        let for_file = |file| {
            let item: IShellItem = SHCreateItemFromParsingName(&HSTRING::from(file), None)?;
            let items: IShellItemArray = SHCreateShellItemArrayFromShellItem(&item)?;
            manager.ActivateForFile(&id, &items, w!("open"))
        };
        match file.map(for_file) {
            Some(Ok(pid)) => pid,
            _ => manager.ActivateApplication(&id, &arguments, AO_NOERRORUI)?,
        }
    };
    Ok(Process::watch(pid))
}

fn open(app: &App, file: Option<&str>) -> Result<Launched> {
    let is_for_the_console = is_for_the_console(&app.command);
    let is_shortcut = has_extension(app.command.as_ref(), "lnk");
    let is_explorer = app.aliases.iter().any(|alias| alias == FILE_EXPLORER);
    // Nothing says what an entry without a shortcut would do with a file.
    let takes_files = (is_shortcut && !is_for_the_console) || is_explorer || is_package(&app.command);
    if file.is_some_and(|file| !takes_files || would_run(app, Path::new(file).is_dir())) {
        return Err(opens_no_files(app));
    }
    let run = |what: &str| execute(what, &file.map(quoted).unwrap_or_default(), SW_SHOWNORMAL);
    let before = own_children();
    let process = match known_folder(&FOLDERID_Windows) {
        // Its shortcut names no program, and so passes nothing on.
        Some(windows) if is_explorer => run(&windows.join("explorer.exe").to_string_lossy()),
        _ if is_shortcut => run(&app.command),
        _ if is_package(&app.command) => activate(&app.command, file),
        _ => run(&format!(r"shell:AppsFolder\{}", app.command)),
    };
    // The shell does not always hand back the process that it has started.
    let new_child = || own_children().difference(&before).copied().find_map(Process::watch);
    let process = process.map_err(|error| failed_to_start(app, error))?.or_else(new_child);
    Ok(Launched { process, is_for_the_console })
}

/// It lasts as long as an elevation prompt does, and so has no timeout of its own.
pub async fn start(app: App, file: Option<String>) -> Result<Box<dyn Started>> {
    let opened = tokio::task::spawn_blocking(move || in_apartment(|| open(&app, file.as_deref()))).await;
    Ok(Box::new(opened.map_err(|panic| Code::Internal.because(panic.to_string()).sent(Sent::Unknown))??))
}
