//! A stand-in for UI Automation's client, which Wine lacks. It is a COM server for `CUIAutomation8` that passes
//! each call on to the test application behind the window (`tests/stand_ins`).

#![cfg(windows)]
#![allow(unsafe_code, non_snake_case, reason = "it implements COM's interfaces")]

mod interfaces;
mod object;
mod values;

use windows::Win32::Foundation::CLASS_E_CLASSNOTAVAILABLE;
use windows::Win32::System::Com::{IClassFactory, IClassFactory_Impl};
use windows_core::{BOOL, GUID, HRESULT, IUnknown, Interface, Ref, Result, implement};

use crate::object::Object;

type Out = *mut *mut std::ffi::c_void;

#[implement(IClassFactory)]
struct Factory;

impl IClassFactory_Impl for Factory_Impl {
    fn CreateInstance(&self, _: Ref<IUnknown>, wanted: *const GUID, out: Out) -> Result<()> {
        let automation = Object::create(0, serde_json::json!({"is": "IUIAutomation2"}));
        unsafe { IUnknown::from_raw(automation).query(wanted, out) }.ok()
    }

    fn LockServer(&self, _: BOOL) -> Result<()> {
        Ok(())
    }
}

/// Without the variable, a test runs as it would with no UI Automation.
#[unsafe(no_mangle)]
unsafe extern "system" fn DllGetClassObject(_: *const GUID, wanted: *const GUID, out: Out) -> HRESULT {
    match std::env::var_os("UIA_STAND_IN") {
        Some(_) => unsafe { IClassFactory::from(Factory).query(wanted, out) },
        None => CLASS_E_CLASSNOTAVAILABLE,
    }
}
