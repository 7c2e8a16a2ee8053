//! A value of Core Foundation, of a type that is known only once it has come.

use std::ops::Range;
use std::ptr::NonNull;

use computer_portable::macos::coordinates::Area;
use objc2_application_services::{AXUIElement, AXValue, AXValueType};
use objc2_core_foundation::{
    CFArray, CFBoolean, CFDictionary, CFNumber, CFRange, CFRetained, CFString, CFType, CGPoint, CGRect,
    CGSize, ConcreteType, Type,
};

use crate::bus::Element;

/// Each reading of it is `None` if it is missing or of another type.
#[derive(Default)]
pub struct Value(pub Option<CFRetained<CFType>>);

pub fn area(CGRect { origin, size }: CGRect) -> Area {
    Area { x: origin.x, y: origin.y, width: size.width, height: size.height }
}

pub fn cg_rect(Area { x, y, width, height }: Area) -> CGRect {
    CGRect::new(CGPoint::new(x, y), CGSize::new(width, height))
}

/// A structure that an `AXValue` of that kind holds.
pub trait Packed: Sized {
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

impl Value {
    pub fn of<T: AsRef<CFType>>(value: &T) -> Self {
        Self(Some(value.as_ref().retain()))
    }

    pub fn packed<T: Packed>(structure: T) -> Self {
        // SAFETY: the kind is the structure's, which is copied.
        Self(unsafe { AXValue::new(T::KIND, NonNull::from(&structure).cast()) }.map(Into::into))
    }

    pub fn unpacked<T: Packed>(&self) -> Option<T> {
        let mut structure = T::ZERO;
        // SAFETY: it writes only if it holds that kind.
        unsafe { self.cast::<AXValue>()?.value(T::KIND, NonNull::from(&mut structure).cast()) }
            .then_some(structure)
    }

    pub fn cast<T: ConcreteType>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    pub fn text(&self) -> Option<String> {
        self.cast::<CFString>().map(CFString::to_string)
    }

    /// Applications give yes and no as either.
    pub fn number(&self) -> Option<f64> {
        let flag = self.cast::<CFBoolean>().map(|flag| flag.as_bool().into());
        flag.or_else(|| self.cast::<CFNumber>()?.as_f64()).filter(|number: &f64| number.is_finite())
    }

    pub fn flag(&self) -> Option<bool> {
        self.number().map(|number| number != 0.0)
    }

    pub fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    pub fn range(&self) -> Option<Range<usize>> {
        let CFRange { location, length } = self.unpacked()?;
        Some(location.try_into().ok()?..location.checked_add(length)?.try_into().ok()?)
    }

    /// The area that this position and that size make.
    pub fn with_size(&self, size: &Self) -> Option<Area> {
        Some(area(CGRect::new(self.unpacked()?, size.unpacked()?)))
    }

    pub fn element(&self) -> Option<Element> {
        self.cast().map(|element: &AXUIElement| Element(element.retain()))
    }

    pub fn is_list(&self) -> bool {
        self.cast::<CFArray>().is_some()
    }

    pub fn items(&self) -> Vec<Self> {
        // SAFETY: the system's arrays hold Core Foundation's objects.
        let array = self.cast::<CFArray>().map(|array| unsafe { array.cast_unchecked::<CFType>() });
        array.into_iter().flat_map(|array| array.iter()).map(|item| Self(Some(item))).collect()
    }

    pub fn elements(&self) -> Vec<Element> {
        self.items().iter().filter_map(Self::element).collect()
    }

    pub fn entry(&self, key: &CFString) -> Self {
        // SAFETY: the system's dictionaries are property lists.
        let entries =
            self.cast::<CFDictionary>().map(|own| unsafe { own.cast_unchecked::<CFString, CFType>() });
        Self(entries.and_then(|entries| entries.get(key)))
    }
}
