//! The line to UI Automation, and the elements of the latest reads.
//!
//! It lives in COM's multithreaded apartment, on threads that own no window, as UI Automation asks. A
//! thread of its own creates it, keeps the apartment alive and subscribes to events. Any other thread then
//! belongs to that apartment without joining it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Deref;
use std::sync::{Arc, mpsc};

use computer_core::{Activity, Code, Error, Key, Result, Window};
use computer_portable::calls::{ANSWER_TIME, READING_TIME, failed, gone, not_responding, refused, retried};
use computer_portable::windows::stack::key;
use parking_lot::Mutex;
use windows::Win32::Foundation::{
    CO_E_OBJNOTCONNECTED, E_ACCESSDENIED, E_INVALIDARG, E_NOTIMPL, RPC_E_DISCONNECTED,
};
use windows::Win32::System::Com::{
    CLSCTX_INPROC_SERVER, COINIT_MULTITHREADED, CoCreateInstance, CoInitializeEx,
};
use windows::Win32::UI::Accessibility::*;
use windows_core::{Interface, Result as Reply};

use crate::events::{self, Wish};
use crate::tree::facts::Cache;
use crate::tree::{Weight, facts};
use crate::windows::hwnd;

/// An element keeps its whole read alive, so only this many of a window's are kept.
const READS_KEPT: usize = 4;

/// An object of the multithreaded apartment, which any of its threads may call and release.
#[derive(Clone)]
pub struct Shared<T>(pub T);

// SAFETY: only UI Automation's client objects are wrapped, and no thread that gets one is in another apartment.
unsafe impl<T> Send for Shared<T> {}
unsafe impl<T> Sync for Shared<T> {}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub type Element = Shared<IUIAutomationElement>;

pub fn explain(error: windows_core::Error) -> Error {
    match (error.code(), error.code().0 as u32) {
        (_, UIA_E_TIMEOUT) => not_responding(),
        (RPC_E_DISCONNECTED | CO_E_OBJNOTCONNECTED, _) | (_, UIA_E_ELEMENTNOTAVAILABLE) => gone(),
        (E_NOTIMPL | E_INVALIDARG, _) | (_, UIA_E_NOTSUPPORTED | UIA_E_ELEMENTNOTENABLED) => refused(),
        (E_ACCESSDENIED, _) => {
            Code::PermissionDenied.because("the application denies access").next("ask the user")
        }
        _ => failed(format!("UI Automation failed: {error}")),
    }
}

/// A null answer means that there is none. It comes as an error whose code is a success.
pub fn optional<T>(answer: Reply<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.code().is_ok() => Ok(None),
        answer => answer.map(Some).map_err(explain),
    }
}

pub fn listed(array: Reply<IUIAutomationElementArray>) -> Result<Vec<Element>> {
    let Some(array) = optional(array)? else { return Ok(vec![]) };
    let count = unsafe { array.Length() }.map_err(explain)?;
    (0..count).map(|at| unsafe { array.GetElement(at) }.map(Shared).map_err(explain)).collect()
}

impl Element {
    pub fn name(&self) -> Result<String> {
        unsafe { self.CurrentName() }.map(|name| name.to_string()).map_err(explain)
    }

    /// `None` if it does not offer that pattern.
    pub fn pattern<T: Interface>(&self, id: UIA_PATTERN_ID) -> Result<Option<T>> {
        match optional(unsafe { self.GetCurrentPattern(id) }) {
            Err(error) if error.code == Code::Unsupported => Ok(None),
            pattern => Ok(pattern?.and_then(|pattern| pattern.cast().ok())),
        }
    }

    pub fn updated(&self, request: &IUIAutomationCacheRequest) -> Result<Self> {
        retried(|| unsafe { self.BuildUpdatedCache(request) }.map(Shared).map_err(explain))
    }
}

/// The same properties of the control view, for an element, its children too, or all that is below it.
pub struct Requests {
    pub element: IUIAutomationCacheRequest,
    pub children: IUIAutomationCacheRequest,
    pub subtree: IUIAutomationCacheRequest,
}

#[derive(Default)]
struct Memory {
    /// The latest first.
    reads: VecDeque<HashMap<Key, Element>>,
    weight: Weight,
}

pub struct Bus {
    pub automation: Shared<IUIAutomation2>,
    pub walker: Shared<IUIAutomationTreeWalker>,
    pub requests: Shared<Requests>,
    /// The field in which we last selected, whose selection counts even without the focus.
    pub selected: Mutex<Key>,
    wishes: mpsc::Sender<Wish>,
    /// By window.
    memories: Mutex<HashMap<Key, Memory>>,
}

impl Bus {
    pub async fn connect(activity: Arc<Activity>) -> Result<Arc<Self>> {
        let (tell, told) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || {
            let (wishes, wished) = mpsc::channel();
            let bus = Self::create(wishes);
            let automation = bus.as_ref().map(|bus| bus.automation.0.clone()).ok();
            if tell.send(bus).is_ok()
                && let Some(automation) = automation
            {
                events::subscribe_as_wished(&automation, &activity, wished);
            }
        });
        let bus = told.await.map_err(|error| Code::Internal.because(error.to_string()))?;
        bus.map(Arc::new).map_err(|error| {
            Code::RuntimeUnavailable
                .because(format!("UI Automation cannot be used ({})", error.code()))
                .next("use screenshots, keys and points, or run on Windows 10 or later")
        })
    }

    fn create(wishes: mpsc::Sender<Wish>) -> Reply<Self> {
        unsafe {
            CoInitializeEx(None, COINIT_MULTITHREADED).ok()?;
            let automation: IUIAutomation2 = CoCreateInstance(&CUIAutomation8, None, CLSCTX_INPROC_SERVER)?;
            automation.SetConnectionTimeout(ANSWER_TIME.as_millis() as u32)?;
            automation.SetTransactionTimeout(READING_TIME.as_millis() as u32)?;
            // Or every pattern would take the focus from the person.
            automation.SetAutoSetFocus(false)?;
            let request = |scope: i32| {
                let request = automation.CreateCacheRequest()?;
                request.SetTreeScope(TreeScope(TreeScope_Element.0 | scope))?;
                facts::PROPERTIES.iter().try_for_each(|&(_, id)| request.AddProperty(id)).map(|()| request)
            };
            let requests = Requests {
                element: request(0)?,
                children: request(TreeScope_Children.0)?,
                subtree: request(TreeScope_Subtree.0)?,
            };
            Ok(Self {
                walker: Shared(automation.ControlViewWalker()?),
                requests: Shared(requests),
                automation: Shared(automation),
                selected: Mutex::default(),
                wishes,
                memories: Mutex::default(),
            })
        }
    }

    pub fn element(&self, key: &Key) -> Option<Element> {
        let memories = self.memories.lock();
        (0..READS_KEPT)
            .find_map(|age| memories.values().find_map(|memory| memory.reads.get(age)?.get(key)))
            .cloned()
    }

    /// An element of that class, from the latest read that has that key too.
    pub fn beside(&self, key: &Key, class: &str) -> Option<Element> {
        let memories = self.memories.lock();
        let read = memories
            .values()
            .filter_map(|memory| memory.reads.front())
            .find(|read| read.contains_key(key))?;
        read.values().find(|own| Cache(own).text(UIA_ClassNamePropertyId).as_deref() == Some(class)).cloned()
    }

    pub fn root(&self, window: usize, request: &IUIAutomationCacheRequest) -> Result<Element> {
        retried(|| {
            unsafe { self.automation.ElementFromHandleBuildCache(hwnd(window), request) }.map_err(explain)
        })
        .map(Shared)
    }

    /// Starts a read, and returns what the last one found. One that fails leaves the window a step heavier.
    pub fn begin_read(&self, window: usize) -> Weight {
        let mut memories = self.memories.lock();
        let weight = &mut memories.entry(key(window)).or_default().weight;
        std::mem::replace(weight, if *weight == Weight::Light { Weight::Unknown } else { Weight::Huge })
    }

    pub fn end_read(&self, window: usize, pid: u32, elements: HashMap<Key, Element>, weight: Weight) {
        _ = self.wishes.send(Wish::Watch { window, pid });
        let mut memories = self.memories.lock();
        let Some(memory) = memories.get_mut(&key(window)) else { return };
        memory.weight = weight;
        memory.reads.push_front(elements);
        let old = memory.reads.split_off(READS_KEPT.min(memory.reads.len()));
        // In this order, since releasing an element may wait on its application.
        drop(memories);
        drop(old);
    }

    /// Forgets the windows that have closed.
    pub fn retain(&self, open: &[Window]) {
        let open: HashSet<_> = open.iter().map(|window| &window.key).collect();
        for (window, memory) in self.memories.lock().extract_if(|window, _| !open.contains(window)) {
            _ = self.wishes.send(Wish::Forget { window });
            tokio::task::spawn_blocking(move || drop(memory));
        }
    }
}
