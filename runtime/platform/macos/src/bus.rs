//! The line to the accessibility API: its elements, and the keys that they go by.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Arc;
use std::time::Duration;

use computer_core::{Activity, Code, Key, Result};
use computer_portable::calls::{ANSWER_TIME, gone, not_responding, refused};
use computer_portable::macos::tree::element_of;
use objc2_application_services::{AXCopyMultipleAttributeOptions, AXError, AXUIElement};
use objc2_core_foundation::{CFArray, CFRetained, CFString, CFType, Type};
use parking_lot::Mutex;

use crate::permissions::Permission;
use crate::value::Value;

/// Beyond this many, the elements that have not been seen for longest lose their keys.
const MOST_KNOWN: usize = 100_000;

#[link(name = "ApplicationServices", kind = "framework")]
unsafe extern "C" {
    /// Not documented, but the only link from an element to the window server's number for it.
    fn _AXUIElementGetWindow(element: &AXUIElement, number: &mut u32) -> AXError;
}

/// Equal to any other that stands for the same element.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element(pub CFRetained<AXUIElement>);

// SAFETY: it only names an element of another process, and the API takes calls from any thread.
unsafe impl Send for Element {}
unsafe impl Sync for Element {}

/// False where the element has no such thing.
fn answered(status: AXError) -> Result<bool> {
    match status {
        AXError::Success => Ok(true),
        AXError::CannotComplete => Err(not_responding()),
        AXError::InvalidUIElement => Err(gone()),
        AXError::APIDisabled => Err(Permission::Accessibility.missing()),
        _ => Ok(false),
    }
}

/// An application may fail after it has acted, so only these say that it did nothing.
fn obeyed(status: AXError) -> Result<()> {
    match status {
        AXError::IllegalArgument | AXError::NotImplemented => Err(refused()),
        _ if answered(status)? => Ok(()),
        AXError(code) => {
            Err(Code::NotActionable.because(format!("the application answered with error {code}")))
        }
    }
}

/// What a function of the API copies for us to own.
fn copied<T: Type>(copy: impl FnOnce(NonNull<*const T>) -> AXError) -> Result<Value> {
    let mut copied = std::ptr::null();
    let status = copy(NonNull::from(&mut copied));
    // SAFETY: it is null, or an object of Core Foundation that has been retained for us.
    let value =
        NonNull::new(copied.cast_mut()).map(|own| unsafe { CFRetained::<CFType>::from_raw(own.cast()) });
    answered(status).map(|has_it| Value(value.filter(|_| has_it)))
}

impl Element {
    pub fn application(pid: u32) -> Self {
        Self(unsafe { AXUIElement::new_application(pid as i32) })
    }

    pub fn system() -> Self {
        Self(unsafe { AXUIElement::new_system_wide() })
    }

    /// For this object alone, or for all others if it is the system's.
    pub fn answering_within(self, limit: Duration) -> Self {
        _ = unsafe { self.0.set_messaging_timeout(limit.as_secs_f32()) };
        self
    }

    pub fn pid(&self) -> u32 {
        let mut pid = 0;
        _ = unsafe { self.0.pid(NonNull::from(&mut pid)) };
        pid as u32
    }

    pub fn window_number(&self) -> Option<u32> {
        let mut number = 0;
        (unsafe { _AXUIElementGetWindow(&self.0, &mut number) } == AXError::Success && number != 0)
            .then_some(number)
    }

    pub fn get(&self, attribute: &str) -> Result<Value> {
        copied(|value| unsafe { self.0.copy_attribute_value(&CFString::from_str(attribute), value) })
    }

    /// In one round trip. One that is missing comes as an error's value, which reads as nothing.
    pub fn get_all<const N: usize>(&self, attributes: [&str; N]) -> Result<[Value; N]> {
        let names = CFArray::from_retained_objects(&attributes.map(CFString::from_str));
        let options = AXCopyMultipleAttributeOptions::empty();
        let values = copied(|values| unsafe {
            self.0.copy_multiple_attribute_values(names.as_opaque(), options, values)
        })?;
        let mut values = values.items().into_iter();
        Ok(attributes.map(|_| values.next().unwrap_or_default()))
    }

    pub fn get_for(&self, attribute: &str, parameter: &CFType) -> Result<Value> {
        let attribute = CFString::from_str(attribute);
        copied(|value| unsafe { self.0.copy_parameterized_attribute_value(&attribute, parameter, value) })
    }

    pub fn count(&self, attribute: &str) -> Result<usize> {
        let mut count = 0;
        answered(unsafe {
            self.0.attribute_value_count(&CFString::from_str(attribute), NonNull::from(&mut count))
        })?;
        Ok(count.max(0) as usize)
    }

    /// A part of a list, as far as there is one.
    pub fn list(&self, attribute: &str, part: Range<usize>) -> Result<Vec<Self>> {
        let (attribute, first, most) =
            (CFString::from_str(attribute), part.start as isize, part.len() as isize);
        Ok(copied(|values| unsafe { self.0.copy_attribute_values(&attribute, first, most, values) })?
            .elements())
    }

    pub fn can_set(&self, attribute: &str) -> Result<bool> {
        let mut settable = 0;
        answered(unsafe {
            self.0.is_attribute_settable(&CFString::from_str(attribute), NonNull::from(&mut settable))
        })?;
        Ok(settable != 0)
    }

    pub fn set(&self, attribute: &str, value: Value) -> Result<()> {
        match unsafe {
            self.0
                .set_attribute_value(&CFString::from_str(attribute), value.0.as_deref().ok_or_else(refused)?)
        } {
            AXError::AttributeUnsupported => Err(refused()),
            status => obeyed(status),
        }
    }

    pub fn actions(&self) -> Result<Vec<String>> {
        Ok(copied(|names| unsafe { self.0.copy_action_names(names) })?
            .items()
            .iter()
            .filter_map(Value::text)
            .collect())
    }

    /// For an action that the element lists.
    pub fn perform(&self, action: &str) -> Result<()> {
        match unsafe { self.0.perform_action(&CFString::from_str(action)) } {
            // The action may be running a modal dialog, and AppKit gives the others after it has acted too.
            AXError::CannotComplete
            | AXError::ActionUnsupported
            | AXError::AttributeUnsupported
            | AXError::Failure => Ok(()),
            status => obeyed(status),
        }
    }
}

#[derive(Default)]
struct Known {
    /// With when each was last seen.
    keys: HashMap<Element, (Key, usize)>,
    elements: HashMap<Key, Element>,
    clock: usize,
}

pub struct Bus {
    pub activity: Arc<Activity>,
    /// The processes that have an observer.
    pub observed: Mutex<HashSet<u32>>,
    known: Mutex<Known>,
}

impl Bus {
    pub fn new(activity: Arc<Activity>) -> Self {
        Element::system().answering_within(ANSWER_TIME);
        Self { activity, observed: Mutex::default(), known: Mutex::default() }
    }

    pub fn key(&self, element: &Element) -> Key {
        let Known { keys, elements, clock } = &mut *self.known.lock();
        *clock += 1;
        if keys.len() >= MOST_KNOWN {
            for (_, (key, _)) in keys.extract_if(|_, (_, seen)| *seen + MOST_KNOWN / 2 < *clock) {
                elements.remove(&key);
            }
        }
        let (key, seen) = keys.entry(element.clone()).or_insert_with(|| (format!("e{clock}").into(), 0));
        *seen = *clock;
        elements.entry(key.clone()).or_insert_with(|| element.clone());
        key.clone()
    }

    pub fn element(&self, key: &Key) -> Option<Element> {
        self.known.lock().elements.get(element_of(key)).cloned()
    }
}
