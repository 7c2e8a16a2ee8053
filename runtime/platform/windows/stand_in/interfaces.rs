//! The methods that the runtime calls. Each is put into its slot of Microsoft's table by name, and any other
//! ends the process, so that no test passes by a refusal.

use std::collections::HashMap;
use std::mem::{MaybeUninit, transmute_copy};
use std::sync::LazyLock;

use windows::Win32::Foundation::{RECT, S_OK};
use windows::Win32::System::Variant::VARIANT;
use windows::Win32::UI::Accessibility::*;
use windows_core::{BSTR, GUID, HRESULT, Interface, PCWSTR};

use crate::object::{Object, add_reference, query, release};
use crate::values::{Answer, Argument, Pointer};

type Other = Option<&'static Object>;
type Text = &'static VARIANT;

pub struct Table {
    pub id: GUID,
    pub methods: usize,
}

extern "system" fn missing() -> HRESULT {
    panic!("the stand-in lacks a method that was called")
}

fn blank<T>() -> &'static mut T {
    let table = Box::leak(Box::new(MaybeUninit::<T>::uninit()));
    let of_any_object = [query as *const (), add_reference as *const (), release as *const ()];
    for at in 0..size_of::<T>() / size_of::<usize>() {
        let method = of_any_object.get(at).copied().unwrap_or(missing as *const ());
        unsafe { table.as_mut_ptr().cast::<*const ()>().add(at).write(method) };
    }
    // SAFETY: a table is nothing but pointers to functions.
    unsafe { table.assume_init_mut() }
}

macro_rules! interfaces {
    ($($interface:ident { $($($slot:ident).+($($name:ident: $kind:ty),*) $(-> $answer:ty)?;)* })*) => {
        pub static TABLES: LazyLock<HashMap<&str, Table>> = LazyLock::new(|| HashMap::from([$({
            let table = blank::<<$interface as Interface>::Vtable>();
            $({
                extern "system" fn method(this: &Object, $($name: $kind,)* $(out: *mut $answer)?) -> HRESULT {
                    let name = [$(stringify!($slot)),+].last().copied().unwrap_or_default();
                    match this.call(name, vec![$($name.json()),*]) {
                        Ok((_value, _port)) => {
                            $(unsafe { out.write(<$answer>::of(_value, _port)) };)?
                            S_OK
                        }
                        Err(code) => code,
                    }
                }
                table.$($slot).+ = unsafe { transmute_copy(&(method as *const ())) };
            })*
            (stringify!($interface), Table { id: $interface::IID, methods: std::ptr::from_mut(table) as usize })
        }),*]));
    };
}

interfaces! {
    IUIAutomation2 {
        SetAutoSetFocus(on: i32);
        SetConnectionTimeout(milliseconds: i32);
        SetTransactionTimeout(milliseconds: i32);
        base__.CompareElements(one: Other, other: Other) -> i32;
        base__.ControlViewWalker() -> Pointer;
        base__.CreateCacheRequest() -> Pointer;
        base__.CreatePropertyCondition(property: i32, value: Text) -> Pointer;
        base__.ElementFromHandle(window: usize) -> Pointer;
        base__.ElementFromHandleBuildCache(window: usize, request: Other) -> Pointer;
        base__.AddAutomationEventHandler(event: i32, root: Other, scope: i32, request: Other, handler: usize);
        base__.AddPropertyChangedEventHandlerNativeArray(root: Other, scope: i32, request: Other, handler: usize);
        base__.AddStructureChangedEventHandler(root: Other, scope: i32, request: Other, handler: usize);
        base__.RemoveAutomationEventHandler();
        base__.RemovePropertyChangedEventHandler();
        base__.RemoveStructureChangedEventHandler();
    }
    IUIAutomationCacheRequest {
        AddProperty(property: i32);
        SetTreeScope(scope: i32);
    }
    IUIAutomationCondition {}
    IUIAutomationTreeWalker {
        GetParentElement(element: Other) -> Pointer;
        GetParentElementBuildCache(element: Other, request: Other) -> Pointer;
        GetFirstChildElementBuildCache(element: Other, request: Other) -> Pointer;
        GetNextSiblingElementBuildCache(element: Other, request: Other) -> Pointer;
    }
    IUIAutomationElement {
        BuildUpdatedCache(request: Other) -> Pointer;
        CachedBoundingRectangle() -> RECT;
        CachedNativeWindowHandle() -> usize;
        CurrentBoundingRectangle() -> RECT;
        CurrentIsPassword() -> i32;
        CurrentName() -> BSTR;
        FindAll(scope: i32, condition: Other) -> Pointer;
        FindFirst(scope: i32, condition: Other) -> Pointer;
        GetCachedChildren() -> Pointer;
        GetCachedPropertyValue(property: i32) -> VARIANT;
        GetCachedPropertyValueEx(property: i32, ignores_default: i32) -> VARIANT;
        GetCurrentPattern(pattern: i32) -> Pointer;
        SetFocus();
    }
    IUIAutomationElementArray {
        GetElement(at: i32) -> Pointer;
        Length() -> i32;
    }
    IUIAutomationExpandCollapsePattern {
        Collapse();
        Expand();
    }
    IUIAutomationGridPattern { GetItem(row: i32, column: i32) -> Pointer; }
    IUIAutomationInvokePattern { Invoke(); }
    IUIAutomationItemContainerPattern { FindItemByProperty(after: Other, property: i32, value: Text) -> Pointer; }
    IUIAutomationLegacyIAccessiblePattern { DoDefaultAction(); }
    IUIAutomationRangeValuePattern { SetValue(number: f64); }
    IUIAutomationScrollPattern {
        CurrentHorizontalScrollPercent() -> f64;
        CurrentHorizontalViewSize() -> f64;
        CurrentVerticalScrollPercent() -> f64;
        CurrentVerticalViewSize() -> f64;
        SetScrollPercent(across: f64, down: f64);
    }
    IUIAutomationScrollItemPattern { ScrollIntoView(); }
    IUIAutomationSelectionItemPattern { Select(); }
    IUIAutomationTablePattern { GetCurrentColumnHeaders() -> Pointer; }
    IUIAutomationTextPattern {
        DocumentRange() -> Pointer;
        GetSelection() -> Pointer;
    }
    IUIAutomationTextRange {
        GetText(most: i32) -> BSTR;
        MoveEndpointByRange(own: i32, other: Other, its: i32);
        MoveEndpointByUnit(own: i32, unit: i32, count: i32) -> i32;
        Select();
    }
    IUIAutomationTextRangeArray {
        GetElement(at: i32) -> Pointer;
        Length() -> i32;
    }
    IUIAutomationTogglePattern { Toggle(); }
    IUIAutomationValuePattern {
        CurrentValue() -> BSTR;
        SetValue(text: PCWSTR);
    }
    IUIAutomationVirtualizedItemPattern { Realize(); }
}
