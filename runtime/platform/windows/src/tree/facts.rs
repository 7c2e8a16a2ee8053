//! An element's properties, from the cache that came with it. Nothing here asks its application.

use computer_portable::windows::facts::{Facts, Flag, Pattern};
use windows::Win32::System::Variant::{VARENUM, VARIANT_0_0_0, VT_ARRAY, VT_BOOL, VT_BSTR, VT_I4, VT_R8};
use windows::Win32::UI::Accessibility::*;

use crate::windows::rect;

const PATTERNS: [(UIA_PROPERTY_ID, Pattern); 12] = [
    (UIA_IsExpandCollapsePatternAvailablePropertyId, Pattern::ExpandCollapse),
    (UIA_IsGridPatternAvailablePropertyId, Pattern::Grid),
    (UIA_IsGridItemPatternAvailablePropertyId, Pattern::GridItem),
    (UIA_IsInvokePatternAvailablePropertyId, Pattern::Invoke),
    (UIA_IsItemContainerPatternAvailablePropertyId, Pattern::ItemContainer),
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

macro_rules! named {
    ($($id:ident),* $(,)?) => { &[$((stringify!($id), $id)),*] };
}

/// All that is cached, each with the name of its constant.
pub const PROPERTIES: &[(&str, UIA_PROPERTY_ID)] = named![
    UIA_AriaPropertiesPropertyId,
    UIA_AriaRolePropertyId,
    UIA_AutomationIdPropertyId,
    UIA_BoundingRectanglePropertyId,
    UIA_ClassNamePropertyId,
    UIA_ControlTypePropertyId,
    UIA_ExpandCollapseExpandCollapseStatePropertyId,
    UIA_FrameworkIdPropertyId,
    UIA_GridColumnCountPropertyId,
    UIA_GridItemRowPropertyId,
    UIA_GridRowCountPropertyId,
    UIA_HasKeyboardFocusPropertyId,
    UIA_HeadingLevelPropertyId,
    UIA_HelpTextPropertyId,
    UIA_IsEnabledPropertyId,
    UIA_IsExpandCollapsePatternAvailablePropertyId,
    UIA_IsGridItemPatternAvailablePropertyId,
    UIA_IsGridPatternAvailablePropertyId,
    UIA_IsInvokePatternAvailablePropertyId,
    UIA_IsItemContainerPatternAvailablePropertyId,
    UIA_IsOffscreenPropertyId,
    UIA_IsPasswordPropertyId,
    UIA_IsRequiredForFormPropertyId,
    UIA_IsScrollItemPatternAvailablePropertyId,
    UIA_IsScrollPatternAvailablePropertyId,
    UIA_IsSelectionItemPatternAvailablePropertyId,
    UIA_IsSpreadsheetPatternAvailablePropertyId,
    UIA_IsTextPatternAvailablePropertyId,
    UIA_IsTogglePatternAvailablePropertyId,
    UIA_IsValuePatternAvailablePropertyId,
    UIA_LegacyIAccessibleDefaultActionPropertyId,
    UIA_LegacyIAccessibleStatePropertyId,
    UIA_NamePropertyId,
    UIA_NativeWindowHandlePropertyId,
    UIA_RangeValueMaximumPropertyId,
    UIA_RangeValueMinimumPropertyId,
    UIA_RangeValueValuePropertyId,
    UIA_RuntimeIdPropertyId,
    UIA_ScrollHorizontalScrollPercentPropertyId,
    UIA_ScrollVerticalScrollPercentPropertyId,
    UIA_ScrollVerticalViewSizePropertyId,
    UIA_SelectionItemIsSelectedPropertyId,
    UIA_ToggleToggleStatePropertyId,
    UIA_ValueIsReadOnlyPropertyId,
    UIA_ValueValuePropertyId,
];

/// Each gives `None` where the element has no such property, rather than the property's default.
pub struct Cache<'a>(pub &'a IUIAutomationElement);

impl Cache<'_> {
    /// `read` is given only a value of that kind.
    fn get<T>(
        &self,
        property: UIA_PROPERTY_ID,
        kind: VARENUM,
        read: impl FnOnce(&VARIANT_0_0_0) -> T,
    ) -> Option<T> {
        // UI Automation makes up a window's runtime id by itself.
        let ignores_default = property != UIA_RuntimeIdPropertyId;
        let value = unsafe { self.0.GetCachedPropertyValueEx(property, ignores_default) }.ok()?;
        (value.vt() == kind).then(|| read(unsafe { &value.Anonymous.Anonymous.Anonymous }))
    }

    pub fn flag(&self, property: UIA_PROPERTY_ID) -> Option<bool> {
        self.get(property, VT_BOOL, |own| unsafe { own.boolVal }.as_bool())
    }

    pub fn text(&self, property: UIA_PROPERTY_ID) -> Option<String> {
        self.get(property, VT_BSTR, |own| String::from_utf16_lossy(unsafe { &own.bstrVal }))
    }

    pub fn whole(&self, property: UIA_PROPERTY_ID) -> Option<i32> {
        self.get(property, VT_I4, |own| unsafe { own.lVal })
    }

    pub fn number(&self, property: UIA_PROPERTY_ID) -> Option<f64> {
        self.get(property, VT_R8, |own| unsafe { own.dblVal }).filter(|number| number.is_finite())
    }
}

pub fn runtime_id(element: &IUIAutomationElement) -> Vec<i32> {
    // SAFETY: the array is null, or holds that many numbers.
    let numbers = |own: &VARIANT_0_0_0| unsafe {
        let array = own.parray.as_ref().filter(|array| !array.pvData.is_null())?;
        Some(std::slice::from_raw_parts(array.pvData.cast(), array.rgsabound[0].cElements as usize).to_vec())
    };
    Cache(element).get(UIA_RuntimeIdPropertyId, VT_ARRAY | VT_I4, numbers).flatten().unwrap_or_default()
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
    // Providers do not give these themselves, so UI Automation's own answer must not be ignored.
    let is_offered = |&(id, _): &(_, _)| {
        let own = unsafe { element.GetCachedPropertyValue(id) };
        own.is_ok_and(|own| {
            own.vt() == VT_BOOL && unsafe { own.Anonymous.Anonymous.Anonymous.boolVal }.as_bool()
        })
    };
    let old_action =
        (!text(UIA_LegacyIAccessibleDefaultActionPropertyId).is_empty()).then_some(Pattern::DefaultAction);
    Facts {
        control: cache.whole(UIA_ControlTypePropertyId).unwrap_or_default(),
        framework: text(UIA_FrameworkIdPropertyId),
        class: text(UIA_ClassNamePropertyId),
        automation_id: text(UIA_AutomationIdPropertyId),
        name: text(UIA_NamePropertyId),
        help: text(UIA_HelpTextPropertyId),
        aria_role: text(UIA_AriaRolePropertyId),
        aria_properties: text(UIA_AriaPropertiesPropertyId),
        patterns: PATTERNS
            .into_iter()
            .filter(is_offered)
            .map(|(_, pattern)| pattern)
            .chain(old_action)
            .collect(),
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
        view: cache.number(UIA_ScrollVerticalViewSizePropertyId),
        ..Facts::default()
    }
}
