//! Core Foundation's objects, to and from plain values.

use std::ptr::NonNull;

use computer_portable::macos::coordinates::Area;
use objc2_application_services::{AXUIElement, AXValue, AXValueType};
use objc2_core_foundation::{
    CFArray, CFBoolean, CFDictionary, CFNumber, CFRange, CFRetained, CFString, CFType, CGPoint, CGRect,
    CGSize, ConcreteType, Type,
};

use super::Handle;
use crate::system::Value;

pub struct Object(pub Option<CFRetained<CFType>>);

pub fn area(CGRect { origin, size }: CGRect) -> Area {
    Area { x: origin.x, y: origin.y, width: size.width, height: size.height }
}

pub fn cg_rect(Area { x, y, width, height }: Area) -> CGRect {
    CGRect::new(CGPoint::new(x, y), CGSize::new(width, height))
}

/// A structure that an `AXValue` of that kind holds.
trait Packed: Sized {
    const KIND: AXValueType;
    const ZERO: Self;
}

impl Packed for CGPoint {
    const KIND: AXValueType = AXValueType::CGPoint;
    const ZERO: Self = Self::ZERO;
}

impl Packed for CGSize {
    const KIND: AXValueType = AXValueType::CGSize;
    const ZERO: Self = Self::ZERO;
}

impl Packed for CFRange {
    const KIND: AXValueType = AXValueType::CFRange;
    const ZERO: Self = Self { location: 0, length: 0 };
}

impl Object {
    fn of<T: AsRef<CFType>>(value: &T) -> Self {
        Self(Some(value.as_ref().retain()))
    }

    fn packed<T: Packed>(structure: T) -> Self {
        // SAFETY: the kind is the structure's, which is copied.
        Self(unsafe { AXValue::new(T::KIND, NonNull::from(&structure).cast()) }.map(Into::into))
    }

    fn unpacked<T: Packed>(&self) -> Option<T> {
        let mut structure = T::ZERO;
        // SAFETY: it writes only if it holds that kind.
        unsafe { self.cast::<AXValue>()?.value(T::KIND, NonNull::from(&mut structure).cast()) }
            .then_some(structure)
    }

    pub fn cast<T: ConcreteType>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    pub fn items(&self) -> Vec<Self> {
        // SAFETY: the system's arrays hold Core Foundation's objects.
        let array = self.cast::<CFArray>().map(|array| unsafe { array.cast_unchecked::<CFType>() });
        array.into_iter().flat_map(|array| array.iter()).map(|item| Self(Some(item))).collect()
    }

    pub fn entry(&self, key: &CFString) -> Self {
        // SAFETY: the system's dictionaries are property lists.
        let entries =
            self.cast::<CFDictionary>().map(|own| unsafe { own.cast_unchecked::<CFString, CFType>() });
        Self(entries.and_then(|entries| entries.get(key)))
    }

    pub fn value(&self) -> Value {
        let range =
            |own: CFRange| Some(Value::Range(own.location.try_into().ok()?, own.length.try_into().ok()?));
        (self.cast::<CFString>().map(|text| Value::Text(text.to_string())))
            .or_else(|| self.cast::<CFBoolean>().map(|flag| Value::Flag(flag.as_bool())))
            .or_else(|| self.cast::<CFNumber>()?.as_f64().map(Value::Number))
            .or_else(|| self.cast().map(|own: &AXUIElement| Value::Element(Handle(own.retain()))))
            .or_else(|| {
                self.cast::<CFArray>().map(|_| Value::List(self.items().iter().map(Self::value).collect()))
            })
            .or_else(|| self.unpacked().map(|CGPoint { x, y }| Value::Point(x, y)))
            .or_else(|| self.unpacked().map(|CGSize { width, height }| Value::Size(width, height)))
            .or_else(|| self.unpacked().and_then(range))
            .unwrap_or_default()
    }
}

impl From<&Value> for Object {
    fn from(value: &Value) -> Self {
        match *value {
            Value::Missing => Self(None),
            Value::Text(ref text) => Self::of(&*CFString::from_str(text)),
            Value::Flag(flag) => Self::of(CFBoolean::new(flag)),
            Value::Number(number) => Self::of(&*CFNumber::new_f64(number)),
            Value::Point(x, y) => Self::packed(CGPoint { x, y }),
            Value::Size(width, height) => Self::packed(CGSize { width, height }),
            Value::Range(start, length) => {
                Self::packed(CFRange { location: start as _, length: length as _ })
            }
            Value::Element(ref handle) => Self::of(&*handle.0),
            Value::List(ref items) => {
                let items: Vec<_> = items.iter().filter_map(|item| Self::from(item).0).collect();
                Self(Some(CFArray::from_retained_objects(&items).as_opaque().retain().into()))
            }
        }
    }
}
