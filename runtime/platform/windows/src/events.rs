//! Windows' events and UI Automation's, passed on to the core as activity.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, mpsc};

use computer_core::{Activity, Event, Key};
use computer_portable::windows::{stack, tree};
use windows::Win32::Foundation::HWND;
use windows::Win32::System::Com::SAFEARRAY;
use windows::Win32::System::Variant::VARIANT;
use windows::Win32::UI::Accessibility::*;
use windows::Win32::UI::WindowsAndMessaging::*;
use windows_core::{Interface, Ref, Result as Reply, implement};

use crate::tree::facts::runtime_id;
use crate::windows::hwnd;

const WINDOW_EVENTS: [(u32, u32); 5] = [
    (EVENT_SYSTEM_FOREGROUND, EVENT_SYSTEM_FOREGROUND),
    (EVENT_SYSTEM_MINIMIZESTART, EVENT_SYSTEM_MINIMIZEEND),
    (EVENT_OBJECT_SHOW, EVENT_OBJECT_HIDE),
    (EVENT_OBJECT_LOCATIONCHANGE, EVENT_OBJECT_NAMECHANGE),
    (EVENT_OBJECT_CLOAKED, EVENT_OBJECT_UNCLOAKED),
];
const EVENTS: [UIA_EVENT_ID; 6] = [
    UIA_Text_TextChangedEventId,
    UIA_Text_TextSelectionChangedEventId,
    UIA_SelectionItem_ElementSelectedEventId,
    UIA_MenuOpenedEventId,
    UIA_MenuClosedEventId,
    UIA_LiveRegionChangedEventId,
];
const CONTENT: [UIA_PROPERTY_ID; 3] =
    [UIA_NamePropertyId, UIA_ValueValuePropertyId, UIA_RangeValueValuePropertyId];
/// Bounds are left out, since every animation reports them.
const STATES: [UIA_PROPERTY_ID; 6] = [
    UIA_IsEnabledPropertyId,
    UIA_HasKeyboardFocusPropertyId,
    UIA_ToggleToggleStatePropertyId,
    UIA_ExpandCollapseExpandCollapseStatePropertyId,
    UIA_SelectionItemIsSelectedPropertyId,
    UIA_ScrollVerticalScrollPercentPropertyId,
];

/// A hook's procedure is given nothing of ours.
static ACTIVITY: OnceLock<Arc<Activity>> = OnceLock::new();

/// Hooks are called only while their thread waits for messages. They end with the process.
pub fn on_a_thread_with_messages(install: impl FnOnce() + Send + 'static) {
    let (installed, wait) = mpsc::channel();
    std::thread::spawn(move || {
        install();
        _ = installed.send(());
        while unsafe { GetMessageW(&mut MSG::default(), None, 0, 0) }.0 > 0 {}
    });
    _ = wait.recv();
}

pub fn watch_windows(activity: Arc<Activity>) {
    if ACTIVITY.set(activity).is_ok() {
        on_a_thread_with_messages(|| {
            for (first, last) in WINDOW_EVENTS {
                unsafe { SetWinEventHook(first, last, None, Some(on_window), 0, 0, WINEVENT_OUTOFCONTEXT) };
            }
        });
    }
}

extern "system" fn on_window(
    _: HWINEVENTHOOK,
    event: u32,
    window: HWND,
    object: i32,
    child: i32,
    _: u32,
    _: u32,
) {
    if (object, child) != (OBJID_WINDOW.0, CHILDID_SELF as i32) || window.is_invalid() {
        return;
    }
    // One that was hidden may have been destroyed since.
    let (root, is_visible) = unsafe { (GetAncestor(window, GA_ROOT), IsWindowVisible(window).as_bool()) };
    if (root == window || root.is_invalid()) && (is_visible || event == EVENT_OBJECT_HIDE) {
        ACTIVITY.get().inspect(|activity| activity.report(Event::Windows));
    }
}

pub enum Wish {
    Watch { window: usize, pid: u32 },
    Forget { window: Key },
}

/// UI Automation wants all handlers added and removed by one thread, and an application may keep it waiting.
pub fn subscribe_as_wished(
    automation: &IUIAutomation2,
    activity: &Arc<Activity>,
    wishes: mpsc::Receiver<Wish>,
) {
    let mut subscriptions = HashMap::new();
    for wish in wishes {
        match wish {
            Wish::Watch { window, .. } if subscriptions.contains_key(&stack::key(window)) => {}
            // One that fails, as it may while its application starts, is wished for again with the next read.
            Wish::Watch { window, pid } => {
                let handler = Handler { activity: activity.clone(), pid }.into();
                let subscription = Subscription::new(automation, hwnd(window), handler);
                subscriptions.extend(subscription.ok().map(|own| (stack::key(window), own)));
            }
            Wish::Forget { window } => _ = subscriptions.remove(&window),
        }
    }
}

struct Subscription<'a> {
    automation: &'a IUIAutomation2,
    root: IUIAutomationElement,
    on_event: IUIAutomationEventHandler,
    on_property: IUIAutomationPropertyChangedEventHandler,
    on_structure: IUIAutomationStructureChangedEventHandler,
}

impl<'a> Subscription<'a> {
    fn new(automation: &'a IUIAutomation2, window: HWND, on_event: IUIAutomationEventHandler) -> Reply<Self> {
        unsafe {
            let request = automation.CreateCacheRequest()?;
            request.AddProperty(UIA_RuntimeIdPropertyId)?;
            let (root, scope) = (automation.ElementFromHandle(window)?, TreeScope_Subtree);
            let own = Self {
                automation,
                root,
                on_property: on_event.cast()?,
                on_structure: on_event.cast()?,
                on_event,
            };
            let properties = [&CONTENT[..], &STATES].concat();
            automation.AddPropertyChangedEventHandlerNativeArray(
                &own.root,
                scope,
                &request,
                &own.on_property,
                &properties,
            )?;
            _ = automation.AddStructureChangedEventHandler(&own.root, scope, &request, &own.on_structure);
            for event in EVENTS {
                _ = automation.AddAutomationEventHandler(event, &own.root, scope, &request, &own.on_event);
            }
            Ok(own)
        }
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        unsafe {
            _ = self.automation.RemovePropertyChangedEventHandler(&self.root, &self.on_property);
            _ = self.automation.RemoveStructureChangedEventHandler(&self.root, &self.on_structure);
            for event in EVENTS {
                _ = self.automation.RemoveAutomationEventHandler(event, &self.root, &self.on_event);
            }
        }
    }
}

/// `pid` is the window's, which its elements need not share.
#[implement(
    IUIAutomationEventHandler,
    IUIAutomationPropertyChangedEventHandler,
    IUIAutomationStructureChangedEventHandler
)]
struct Handler {
    activity: Arc<Activity>,
    pid: u32,
}

impl Handler {
    fn report(&self, sender: Ref<IUIAutomationElement>, is_content: bool) -> Reply<()> {
        let (pid, id) =
            (self.pid, sender.as_ref().filter(|_| is_content).map(runtime_id).unwrap_or_default());
        self.activity.report(match id[..] {
            [] => Event::Changed { pid },
            _ => Event::Content { pid, key: tree::own_key(&id) },
        });
        Ok(())
    }
}

impl IUIAutomationEventHandler_Impl for Handler_Impl {
    fn HandleAutomationEvent(&self, sender: Ref<IUIAutomationElement>, event: UIA_EVENT_ID) -> Reply<()> {
        self.report(sender, [UIA_Text_TextChangedEventId, UIA_LiveRegionChangedEventId].contains(&event))
    }
}

impl IUIAutomationPropertyChangedEventHandler_Impl for Handler_Impl {
    fn HandlePropertyChangedEvent(
        &self,
        sender: Ref<IUIAutomationElement>,
        property: UIA_PROPERTY_ID,
        _: &VARIANT,
    ) -> Reply<()> {
        self.report(sender, CONTENT.contains(&property))
    }
}

impl IUIAutomationStructureChangedEventHandler_Impl for Handler_Impl {
    fn HandleStructureChangedEvent(
        &self,
        sender: Ref<IUIAutomationElement>,
        _: StructureChangeType,
        _: *const SAFEARRAY,
    ) -> Reply<()> {
        self.report(sender, false)
    }
}
