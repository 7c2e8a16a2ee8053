//! What can be learnt of a process: its name, its ancestors and its rights.

use std::collections::{HashMap, HashSet};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

use computer_core::{Code, Result};
use computer_portable::windows::programs::{may_drive, name_of_package, name_of_program};
use windows::Win32::Foundation::{E_ACCESSDENIED, HANDLE, WAIT_OBJECT_0};
use windows::Win32::Security::*;
use windows::Win32::Storage::Packaging::Appx::GetPackageFamilyName;
use windows::Win32::System::Diagnostics::ToolHelp::*;
use windows::Win32::System::Threading::*;
use windows_core::{Owned, PWSTR};

const MOST_ANCESTORS: usize = 16;

pub struct Process(OwnedHandle);

impl Process {
    /// With the one right that even an elevated process gives.
    pub fn open(pid: u32) -> Option<Self> {
        Self::open_for(pid, PROCESS_QUERY_LIMITED_INFORMATION)
    }

    /// With the right to learn how it ends.
    pub fn watch(pid: u32) -> Option<Self> {
        Self::open_for(pid, PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE)
    }

    pub fn open_for(pid: u32, rights: PROCESS_ACCESS_RIGHTS) -> Option<Self> {
        unsafe { Self::adopt(OpenProcess(rights, false, pid).ok()?) }
    }

    /// # Safety
    /// The handle must be null, or a process' and ours to close.
    pub unsafe fn adopt(handle: HANDLE) -> Option<Self> {
        (!handle.is_invalid()).then(|| Self(unsafe { OwnedHandle::from_raw_handle(handle.0) }))
    }

    pub fn handle(&self) -> HANDLE {
        HANDLE(self.0.as_raw_handle())
    }

    pub fn pid(&self) -> u32 {
        unsafe { GetProcessId(self.handle()) }
    }

    /// Its exit code, if it ends within that time.
    pub fn wait(&self, milliseconds: u32) -> Option<u32> {
        let mut code = 0;
        let has_ended = unsafe { WaitForSingleObject(self.handle(), milliseconds) } == WAIT_OBJECT_0;
        (has_ended && unsafe { GetExitCodeProcess(self.handle(), &mut code) }.is_ok()).then_some(code)
    }

    /// Its package's, if it came from the Store, or else its program's.
    pub fn name(&self) -> Option<String> {
        let mut units = [0; 1024];
        let (buffer, mut length) = (PWSTR(units.as_mut_ptr()), units.len() as u32);
        if unsafe { GetPackageFamilyName(self.handle(), &mut length, Some(buffer)) }.is_ok() {
            return Some(name_of_package(&unsafe { buffer.to_string() }.ok()?));
        }
        length = units.len() as u32;
        unsafe { QueryFullProcessImageNameW(self.handle(), PROCESS_NAME_WIN32, buffer, &mut length) }.ok()?;
        Some(name_of_program(&String::from_utf16_lossy(&units[..length as usize])))
    }

    fn rights(&self) -> Option<Rights> {
        let mut token = Owned::<HANDLE>::default();
        unsafe { OpenProcessToken(self.handle(), TOKEN_QUERY, &mut *token) }.ok()?;
        // Room for a label with its SID, and aligned for it.
        let (mut label, mut uiaccess, mut length) = ([0usize; 16], 0u32, 0);
        unsafe {
            let room = size_of_val(&label) as u32;
            GetTokenInformation(
                *token,
                TokenIntegrityLevel,
                Some(label.as_mut_ptr().cast()),
                room,
                &mut length,
            )
            .ok()?;
            let sid = (*label.as_ptr().cast::<TOKEN_MANDATORY_LABEL>()).Label.Sid;
            let integrity =
                *GetSidSubAuthority(sid, u32::from(*GetSidSubAuthorityCount(sid)).checked_sub(1)?);
            _ = GetTokenInformation(*token, TokenUIAccess, Some((&raw mut uiaccess).cast()), 4, &mut length);
            Some(Rights { integrity, has_uiaccess: uiaccess != 0 })
        }
    }
}

/// By each process' id.
fn parents() -> HashMap<u32, u32> {
    let mut parents = HashMap::new();
    if let Ok(snapshot) =
        unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0).map(|own| Owned::new(own)) }
    {
        let mut entry = PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
        let mut read = unsafe { Process32FirstW(*snapshot, &mut entry) };
        while read.is_ok() {
            parents.insert(entry.th32ProcessID, entry.th32ParentProcessID);
            read = unsafe { Process32NextW(*snapshot, &mut entry) };
        }
    }
    parents
}

pub fn own_children() -> HashSet<u32> {
    parents().into_iter().filter(|&(_, parent)| parent == std::process::id()).map(|(pid, _)| pid).collect()
}

/// The process itself, its parent, and so on.
pub fn lineage(pid: u32) -> Vec<u32> {
    let parents = parents();
    std::iter::successors(Some(pid), |child| parents.get(child).copied()).take(MOST_ANCESTORS).collect()
}

#[derive(Clone, Copy, Default)]
pub struct Rights {
    integrity: u32,
    pub has_uiaccess: bool,
}

impl Rights {
    pub fn own() -> Self {
        Process::open(std::process::id()).and_then(|own| own.rights()).unwrap_or_default()
    }

    /// Refuses a process that Windows shields from us. One that has ended is left to those who miss it.
    pub fn check(self, pid: u32) -> Result<()> {
        let target = match unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false, pid) } {
            Err(error) if error.code() != E_ACCESSDENIED => return Ok(()),
            opened => opened.ok().and_then(|handle| unsafe { Process::adopt(handle) }?.rights()),
        };
        if may_drive(self.integrity, target.map(|target| target.integrity)) {
            return Ok(());
        }
        Err(Code::PermissionDenied
            .because("the application runs elevated, and Windows shields it from this runtime")
            .next("ask the user to start it without administrator rights, or to set up COMPUTER_UIACCESS"))
    }
}
