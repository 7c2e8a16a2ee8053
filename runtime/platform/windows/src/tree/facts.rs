//! An element's properties, from the cache that came with it. Nothing here asks its application.

use computer_portable::windows::facts::{Facts, Flag, Pattern};
use windows::Win32::System::Variant::{
    VARENUM, VARIANT, VT_BOOL, VT_BSTR, VT_I4, VT_R8, VariantToInt32Array,
};
use windows::Win32::UI::Accessibility::*;
use windows_core::BSTR;

use crate::windows::rect;

const PATTERNS: [(UIA_PROPERTY_ID, Pattern); 11] = [
    (UIA_IsExpandCollapsePatternAvailablePropertyId, Pattern::ExpandCollapse),
    (UIA_IsGridPatternAvailablePropertyId, Pattern::Grid),
    (UIA_IsGridItemPatternAvailablePropertyId, Pattern::GridItem),
    (UIA_IsInvokePatternAvailablePropertyId, Pattern::Invoke),
    (UIA_IsScrollPatternAvailablePropertyId, Pattern::Scroll),
    (UIA_IsScrollItemPatternAvailablePropertyId, Pattern::ScrollItem),
    (UIA_IsSelectionItemPatternAvailablePropertyId, Pattern::SelectionItem),
    (UIA_IsSpreadsheetPatternAvailablePropertyId, Pattern::Spreadsheet),
    (UIA_IsTextPatternAvailablePropertyId, Pattern::Text),
    (UIA_IsTogglePatternAvailablePropertyId, Pattern::Toggle),
    (UIA_IsValuePatternAvailablePropertyId, Pattern::Value),
];
/// Each flag holds if its property has that value.
const FLAGS: [(UIA_PROPERTY_ID, bool, Flag); 7] = [
    (UIA_IsEnabledPropertyId, false, Flag::Disabled),
    (UIA_HasKeyboardFocusPropertyId, true, Flag::Focused),
    (UIA_IsOffscreenPropertyId, true, Flag::Offscreen),
    (UIA_IsPasswordPropertyId, true, Flag::Password),
    (UIA_IsRequiredForFormPropertyId, true, Flag::Required),
    (UIA_SelectionItemIsSelectedPropertyId, true, Flag::Selected),
    (UIA_ValueIsReadOnlyPropertyId, true, Flag::ReadOnly),
];
/// The bits of MSAA's state that UI Automation has no property for.
const OLD_FLAGS: [(i32, Flag); 3] = [(0x2, Flag::Selected), (0x100, Flag::Default), (0x800, Flag::Busy)];
const OTHERS: [UIA_PROPERTY_ID; 24] = [
    UIA_RuntimeIdPropertyId,
    UIA_NativeWindowHandlePropertyId,
    UIA_ControlTypePropertyId,
    UIA_FrameworkIdPropertyId,
    UIA_ClassNamePropertyId,
    UIA_NamePropertyId,
    UIA_HelpTextPropertyId,
    UIA_AriaRolePropertyId,
    UIA_AriaPropertiesPropertyId,
    UIA_BoundingRectanglePropertyId,
    UIA_HeadingLevelPropertyId,
    UIA_LegacyIAccessibleStatePropertyId,
    UIA_ToggleToggleStatePropertyId,
    UIA_ExpandCollapseExpandCollapseStatePropertyId,
    UIA_ValueValuePropertyId,
    UIA_RangeValueValuePropertyId,
    UIA_RangeValueMinimumPropertyId,
    UIA_RangeValueMaximumPropertyId,
    UIA_GridRowCountPropertyId,
    UIA_GridColumnCountPropertyId,
    UIA_GridItemRowPropertyId,
    UIA_ScrollHorizontalScrollPercentPropertyId,
    UIA_ScrollVerticalScrollPercentPropertyId,
    UIA_ScrollVerticalViewSizePropertyId,
];

pub fn properties() -> impl Iterator<Item = UIA_PROPERTY_ID> {
    PATTERNS.into_iter().map(|(id, _)| id).chain(FLAGS.map(|(id, ..)| id)).chain(OTHERS)
}

/// Each gives `None` where the element has no such property, rather than the property's default.
pub struct Cache<'a>(pub &'a IUIAutomationElement);

impl Cache<'_> {
    fn get<T>(&self, property: UIA_PROPERTY_ID, kind: VARENUM) -> Option<T>
    where
        T: for<'a> TryFrom<&'a VARIANT>,
    {
        let value = unsafe { self.0.GetCachedPropertyValueEx(property, true) }.ok()?;
        (value.vt() == kind).then(|| T::try_from(&value).ok())?
    }

    fn flag(&self, property: UIA_PROPERTY_ID) -> Option<bool> {
        self.get(property, VT_BOOL)
    }

    pub fn text(&self, property: UIA_PROPERTY_ID) -> Option<String> {
        self.get::<BSTR>(property, VT_BSTR).map(|text| text.to_string())
    }

    pub fn whole(&self, property: UIA_PROPERTY_ID) -> Option<i32> {
        self.get(property, VT_I4)
    }

    pub fn number(&self, property: UIA_PROPERTY_ID) -> Option<f64> {
        self.get(property, VT_R8).filter(|number: &f64| number.is_finite())
    }
}

pub fn runtime_id(element: &IUIAutomationElement) -> Vec<i32> {
    let (mut id, mut length) = ([0; 32], 0);
    let read = unsafe {
        element
            .GetCachedPropertyValue(UIA_RuntimeIdPropertyId)
            .and_then(|own| VariantToInt32Array(&own, &mut id, &mut length))
    };
    read.map(|()| id[..length as usize].into()).unwrap_or_default()
}

/// Without its key and its children.
pub fn cached(element: &IUIAutomationElement) -> Facts {
    let cache = Cache(element);
    let text = |property| cache.text(property).unwrap_or_default();
    let old_state = cache.whole(UIA_LegacyIAccessibleStatePropertyId).unwrap_or(0);
    let is_heading = cache.whole(UIA_HeadingLevelPropertyId).is_some_and(|level| level > HeadingLevel_None.0);
    let flags =
        (FLAGS.into_iter().filter(|&(id, value, _)| cache.flag(id) == Some(value)).map(|(.., flag)| flag))
            .chain(OLD_FLAGS.into_iter().filter(|(bit, _)| old_state & bit != 0).map(|(_, flag)| flag))
            .chain(is_heading.then_some(Flag::Heading));
    let is_offered = |&(id, _): &(_, _)| {
        unsafe { element.GetCachedPropertyValue(id) }.is_ok_and(|own| bool::try_from(&own) == Ok(true))
    };
    Facts {
        control: cache.whole(UIA_ControlTypePropertyId).unwrap_or_default(),
        framework: text(UIA_FrameworkIdPropertyId),
        class: text(UIA_ClassNamePropertyId),
        name: text(UIA_NamePropertyId),
        help: text(UIA_HelpTextPropertyId),
        aria_role: text(UIA_AriaRolePropertyId),
        aria_properties: text(UIA_AriaPropertiesPropertyId),
        patterns: PATTERNS.into_iter().filter(is_offered).map(|(_, pattern)| pattern).collect(),
        flags: flags.collect(),
        bounds: unsafe { element.CachedBoundingRectangle() }.ok().and_then(rect),
        toggle: cache.whole(UIA_ToggleToggleStatePropertyId),
        expansion: cache.whole(UIA_ExpandCollapseExpandCollapseStatePropertyId),
        value: cache.text(UIA_ValueValuePropertyId),
        number: cache.number(UIA_RangeValueValuePropertyId),
        limits: cache
            .number(UIA_RangeValueMinimumPropertyId)
            .zip(cache.number(UIA_RangeValueMaximumPropertyId)),
        row_count: cache.whole(UIA_GridRowCountPropertyId),
        row: cache.whole(UIA_GridItemRowPropertyId),
        scrolled: (cache.number(UIA_ScrollHorizontalScrollPercentPropertyId))
            .zip(cache.number(UIA_ScrollVerticalScrollPercentPropertyId)),
        ..Facts::default()
    }
}
