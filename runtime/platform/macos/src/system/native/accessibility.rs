//! The accessibility API's questions and orders.

use std::ops::Range;
use std::ptr::NonNull;
use std::time::Duration;

use objc2_application_services::{AXCopyMultipleAttributeOptions, AXError, AXUIElement};
use objc2_core_foundation::{CFArray, CFRetained, CFString, CFType, Type};

use super::object::Object;
use crate::system::{Answer, Value};

#[link(name = "ApplicationServices", kind = "framework")]
unsafe extern "C" {
    /// Not documented, but the only link from an element to the window server's number for it.
    fn _AXUIElementGetWindow(element: &AXUIElement, number: &mut u32) -> AXError;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Handle(pub CFRetained<AXUIElement>);

// SAFETY: it only names an element of another process, and the API takes calls from any thread.
unsafe impl Send for Handle {}
unsafe impl Sync for Handle {}

fn checked(AXError(code): AXError) -> Answer<()> {
    if code == 0 { Ok(()) } else { Err(code) }
}

/// What a function of the API copies for us to own.
fn copied<T: Type>(copy: impl FnOnce(NonNull<*const T>) -> AXError) -> Answer<Value> {
    let mut copied = std::ptr::null();
    let status = copy(NonNull::from(&mut copied));
    // SAFETY: it is null, or an object of Core Foundation that has been retained for us.
    let object =
        NonNull::new(copied.cast_mut()).map(|own| unsafe { CFRetained::<CFType>::from_raw(own.cast()) });
    checked(status).map(|()| Object(object).value())
}

fn object(value: &Value) -> Answer<CFRetained<CFType>> {
    Object::from(value).0.ok_or(AXError::IllegalArgument.0)
}

pub fn application(pid: u32) -> Handle {
    Handle(unsafe { AXUIElement::new_application(pid as i32) })
}

pub fn system_wide() -> Handle {
    Handle(unsafe { AXUIElement::new_system_wide() })
}

pub fn set_timeout(limit: Duration) {
    _ = unsafe { system_wide().0.set_messaging_timeout(limit.as_secs_f32()) };
}

pub fn pid(of: &Handle) -> u32 {
    let mut pid = 0;
    _ = unsafe { of.0.pid(NonNull::from(&mut pid)) };
    pid as u32
}

pub fn window_number(of: &Handle) -> Answer<u32> {
    let mut number = 0;
    checked(unsafe { _AXUIElementGetWindow(&of.0, &mut number) }).map(|()| number)
}

pub fn get(of: &Handle, attribute: &str) -> Answer<Value> {
    copied(|value| unsafe { of.0.copy_attribute_value(&CFString::from_str(attribute), value) })
}

/// One that is missing comes as an error's value, which reads as nothing.
pub fn get_all(of: &Handle, attributes: &[&str]) -> Answer<Value> {
    let names: Vec<_> = attributes.iter().map(|name| CFString::from_str(name)).collect();
    let (names, options) = (CFArray::from_retained_objects(&names), AXCopyMultipleAttributeOptions::empty());
    copied(|values| unsafe { of.0.copy_multiple_attribute_values(names.as_opaque(), options, values) })
}

pub fn get_for(of: &Handle, attribute: &str, parameter: &Value) -> Answer<Value> {
    let (attribute, parameter) = (CFString::from_str(attribute), object(parameter)?);
    copied(|value| unsafe { of.0.copy_parameterized_attribute_value(&attribute, &parameter, value) })
}

pub fn count(of: &Handle, attribute: &str) -> Answer<usize> {
    let mut count = 0;
    checked(unsafe { of.0.attribute_value_count(&CFString::from_str(attribute), NonNull::from(&mut count)) })
        .map(|()| count.max(0) as usize)
}

pub fn list(of: &Handle, attribute: &str, part: Range<usize>) -> Answer<Value> {
    let (attribute, first, most) = (CFString::from_str(attribute), part.start as isize, part.len() as isize);
    copied(|values| unsafe { of.0.copy_attribute_values(&attribute, first, most, values) })
}

pub fn can_set(of: &Handle, attribute: &str) -> Answer<bool> {
    let mut settable = 0;
    checked(unsafe {
        of.0.is_attribute_settable(&CFString::from_str(attribute), NonNull::from(&mut settable))
    })
    .map(|()| settable != 0)
}

pub fn set(of: &Handle, attribute: &str, value: &Value) -> Answer<()> {
    checked(unsafe { of.0.set_attribute_value(&CFString::from_str(attribute), &*object(value)?) })
}

pub fn actions(of: &Handle) -> Answer<Value> {
    copied(|names| unsafe { of.0.copy_action_names(names) })
}

pub fn perform(of: &Handle, action: &str) -> Answer<()> {
    checked(unsafe { of.0.perform_action(&CFString::from_str(action)) })
}
