//! The line to the accessibility API: its elements, and the keys that they go by.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use computer_core::{Activity, Key, Result};
use computer_portable::calls::{ANSWER_TIME, failed, gone, not_responding, refused, retried};
use computer_portable::macos::tree::element_of;
use parking_lot::Mutex;

use crate::system::{Answer, Handle, Permission, Value, accessibility};

/// Beyond this many, the elements that have not been seen for longest lose their keys.
const MOST_KNOWN: usize = 100_000;

const FAILURE: i32 = -25200;
const ILLEGAL_ARGUMENT: i32 = -25201;
const INVALID_ELEMENT: i32 = -25202;
const CANNOT_COMPLETE: i32 = -25204;
const ATTRIBUTE_UNSUPPORTED: i32 = -25205;
const ACTION_UNSUPPORTED: i32 = -25206;
const NOT_IMPLEMENTED: i32 = -25208;
const API_DISABLED: i32 = -25211;

/// Equal to any other that stands for the same element.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element(pub Handle);

/// The inner error is one that says no more than that the element has no such thing.
fn called<T>(call: impl FnOnce() -> Answer<T>) -> Result<Answer<T>> {
    let start = Instant::now();
    match call() {
        // A frozen application uses up the time. One that is starting, or has no accessibility, does not.
        Err(CANNOT_COMPLETE) if start.elapsed() < ANSWER_TIME / 2 => {
            Err(failed("the application turned the call down"))
        }
        Err(CANNOT_COMPLETE) => Err(not_responding()),
        Err(INVALID_ELEMENT) => Err(gone()),
        Err(API_DISABLED) => Err(Permission::Accessibility.missing()),
        answer => Ok(answer),
    }
}

fn asked<T: Default>(question: impl Fn() -> Answer<T>) -> Result<T> {
    retried(|| called(&question)).map(Answer::unwrap_or_default)
}

/// An application may fail after it has acted, so only a refusal says that it did nothing.
fn ordered(order: impl FnOnce() -> Answer<()>) -> Result<()> {
    called(order)?.map_err(|code| match code {
        ILLEGAL_ARGUMENT | NOT_IMPLEMENTED | ATTRIBUTE_UNSUPPORTED => refused(),
        _ => failed(format!("the application answered with error {code}")),
    })
}

fn spread<const N: usize>(values: Value) -> [Value; N] {
    let mut values = values.items().into_iter();
    std::array::from_fn(|_| values.next().unwrap_or_default())
}

impl Element {
    pub fn application(pid: u32) -> Self {
        Self(accessibility::application(pid))
    }

    pub fn system() -> Self {
        Self(accessibility::system_wide())
    }

    pub fn pid(&self) -> u32 {
        accessibility::pid(&self.0)
    }

    pub fn window_number(&self) -> Option<u32> {
        accessibility::window_number(&self.0).ok().filter(|&number| number != 0)
    }

    pub fn get(&self, attribute: &str) -> Result<Value> {
        asked(|| accessibility::get(&self.0, attribute))
    }

    /// In one round trip.
    pub fn get_all<const N: usize>(&self, attributes: [&str; N]) -> Result<[Value; N]> {
        asked(|| accessibility::get_all(&self.0, &attributes)).map(spread)
    }

    /// The same with no second try, for what is asked of every application.
    pub fn get_all_once<const N: usize>(&self, attributes: [&str; N]) -> Result<[Value; N]> {
        Ok(spread(called(|| accessibility::get_all(&self.0, &attributes))?.unwrap_or_default()))
    }

    pub fn get_for(&self, attribute: &str, parameter: &Value) -> Result<Value> {
        asked(|| accessibility::get_for(&self.0, attribute, parameter))
    }

    pub fn count(&self, attribute: &str) -> Result<usize> {
        asked(|| accessibility::count(&self.0, attribute))
    }

    /// A part of a list, as far as there is one.
    pub fn list(&self, attribute: &str, part: Range<usize>) -> Result<Vec<Self>> {
        asked(|| accessibility::list(&self.0, attribute, part.clone())).map(Value::elements)
    }

    pub fn can_set(&self, attribute: &str) -> Result<bool> {
        asked(|| accessibility::can_set(&self.0, attribute))
    }

    pub fn set(&self, attribute: &str, value: Value) -> Result<()> {
        ordered(|| accessibility::set(&self.0, attribute, &value))
    }

    pub fn actions(&self) -> Result<Vec<String>> {
        Ok(asked(|| accessibility::actions(&self.0))?.items().iter().filter_map(Value::text).collect())
    }

    /// For an action that the element lists.
    pub fn perform(&self, action: &str) -> Result<()> {
        match accessibility::perform(&self.0, action) {
            // The action may be running a modal dialog, and AppKit gives the others after it has acted too.
            Err(CANNOT_COMPLETE | ACTION_UNSUPPORTED | ATTRIBUTE_UNSUPPORTED | FAILURE) => Ok(()),
            answer => ordered(|| answer),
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
        accessibility::set_timeout(ANSWER_TIME);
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
