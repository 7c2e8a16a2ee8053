//! COM's arguments and results, to and from JSON.

use std::ffi::c_void;

use serde_json::{Value, json};
use windows::Win32::Foundation::RECT;
use windows::Win32::System::Ole::{SafeArrayCreateVector, SafeArrayPutElement};
use windows::Win32::System::Variant::{VARIANT, VT_ARRAY, VT_I4};
use windows_core::{BSTR, PCWSTR};

use crate::object::Object;

pub trait Argument {
    fn json(self) -> Value;
}

macro_rules! plain {
    ($($kind:ty),*) => { $(impl Argument for $kind { fn json(self) -> Value { json!(self) } })* };
}
plain!(i32, f64, usize);

impl Argument for PCWSTR {
    fn json(self) -> Value {
        json!(if self.is_null() {
            String::new()
        } else {
            String::from_utf16_lossy(unsafe { self.as_wide() })
        })
    }
}

/// One that is passed by value comes by reference. Only texts are ever searched for.
impl Argument for &VARIANT {
    fn json(self) -> Value {
        json!(unsafe { &self.Anonymous.Anonymous.Anonymous.bstrVal }.to_string())
    }
}

impl Argument for Option<&Object> {
    fn json(self) -> Value {
        self.map_or(Value::Null, Object::reference)
    }
}

pub trait Answer {
    fn of(value: Value, port: u16) -> Self;
}

fn whole(value: &Value) -> i32 {
    value.as_i64().or(value.as_bool().map(Into::into)).unwrap_or(0) as i32
}

impl Answer for i32 {
    fn of(value: Value, _: u16) -> Self {
        whole(&value)
    }
}

impl Answer for usize {
    fn of(value: Value, _: u16) -> Self {
        whole(&value) as Self
    }
}

impl Answer for f64 {
    fn of(value: Value, _: u16) -> Self {
        value.as_f64().unwrap_or(0.0)
    }
}

impl Answer for BSTR {
    fn of(value: Value, _: u16) -> Self {
        value.as_str().unwrap_or_default().into()
    }
}

impl Answer for RECT {
    fn of(value: Value, _: u16) -> Self {
        let [left, top, width, height] = [0, 1, 2, 3].map(|at| whole(&value[at]));
        Self { left, top, right: left + width, bottom: top + height }
    }
}

pub type Pointer = *mut c_void;

impl Answer for Pointer {
    fn of(value: Value, port: u16) -> Self {
        if value.is_null() { std::ptr::null_mut() } else { Object::create(port, value) }
    }
}

impl Answer for VARIANT {
    fn of(value: Value, _: u16) -> Self {
        match &value {
            Value::Bool(flag) => (*flag).into(),
            Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or(0.0).into(),
            Value::Number(_) => whole(&value).into(),
            Value::String(text) => text.as_str().into(),
            Value::Array(numbers) => unsafe {
                let (mut own, array) =
                    (Self::default(), SafeArrayCreateVector(VT_I4, 0, numbers.len() as u32));
                for (at, number) in (0..).zip(numbers.iter().map(whole)) {
                    _ = SafeArrayPutElement(array, &at, (&raw const number).cast());
                }
                let inner = &mut *own.Anonymous.Anonymous;
                (inner.vt, inner.Anonymous.parray) = (VT_ARRAY | VT_I4, array);
                own
            },
            _ => Self::default(),
        }
    }
}
