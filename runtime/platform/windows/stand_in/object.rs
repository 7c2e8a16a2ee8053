//! Every object is the JSON that its application sent. What UI Automation does in the client's own process is
//! done here, and the rest is asked of the application, a line of JSON each way.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};
use windows::Win32::Foundation::{E_NOINTERFACE, HWND, S_OK};
use windows::Win32::UI::Accessibility::*;
use windows::Win32::UI::WindowsAndMessaging::GetPropW;
use windows_core::{GUID, HRESULT, IUnknown, Interface, w};

use crate::interfaces::TABLES;
use crate::values::Pointer;

type Line = BufReader<TcpStream>;

static TIMEOUT_MS: AtomicU64 = AtomicU64::new(20_000);
static IDLE: Mutex<BTreeMap<u16, Vec<Line>>> = Mutex::new(BTreeMap::new());

#[repr(C)]
pub struct Object {
    methods: usize,
    id: GUID,
    /// Its application's, or 0 if it has none.
    port: u16,
    data: Mutex<Value>,
}

pub extern "system" fn query(this: *const Object, wanted: &GUID, out: *mut *const Object) -> HRESULT {
    let is_offered = [unsafe { (*this).id }, IUnknown::IID].contains(wanted);
    unsafe { out.write(if is_offered { this } else { std::ptr::null() }) };
    if is_offered {
        add_reference(this);
    }
    if is_offered { S_OK } else { E_NOINTERFACE }
}

pub extern "system" fn add_reference(this: *const Object) -> u32 {
    unsafe { Arc::increment_strong_count(this) };
    1
}

pub extern "system" fn release(this: *const Object) -> u32 {
    unsafe { Arc::decrement_strong_count(this) };
    1
}

impl Object {
    pub fn create(port: u16, data: Value) -> Pointer {
        let table = &TABLES[data["is"].as_str().expect("an object names its interface")];
        let object = Self { methods: table.methods, id: table.id, port, data: Mutex::new(data) };
        Arc::into_raw(Arc::new(object)).cast_mut().cast()
    }

    /// As an argument.
    pub fn reference(&self) -> Value {
        let data = self.data.lock();
        if data["id"].is_null() { data.clone() } else { json!({"id": data["id"], "port": self.port}) }
    }

    /// With the port of the application that has answered.
    pub fn call(&self, method: &str, arguments: Vec<Value>) -> Result<(Value, u16), HRESULT> {
        if let Some(value) = self.answer_here(method, &arguments) {
            return Ok((value, self.port));
        }
        let of_window = || {
            let window = HWND(arguments[0].as_u64()? as _);
            Some(unsafe { GetPropW(window, w!("StandInPort")) }.0 as u64)
        };
        let named = arguments.iter().find_map(|own| own["port"].as_u64());
        let port = if self.port == 0 { named.or_else(of_window).unwrap_or(0) as u16 } else { self.port };
        let request = json!({"this": self.reference(), "method": method, "arguments": arguments});
        let reply = match port {
            // A window with no provider of its own.
            0 => Ok(json!({"value": {"is": "IUIAutomationElement", "cache": {}}})),
            _ if method.starts_with("Add") => subscribe(port, &request).map(|()| json!({})),
            _ => ask(port, &request),
        };
        let mut reply = reply.map_err(|error| match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => HRESULT(UIA_E_TIMEOUT as i32),
            _ => HRESULT(UIA_E_ELEMENTNOTAVAILABLE as i32),
        })?;
        reply["error"].as_u64().map_or(Ok((reply["value"].take(), port)), |code| Err(HRESULT(code as i32)))
    }

    fn answer_here(&self, method: &str, arguments: &[Value]) -> Option<Value> {
        let mut data = self.data.lock();
        let cached = |property: UIA_PROPERTY_ID| data["cache"][property.0.to_string()].clone();
        Some(match method {
            "CreateCacheRequest" => json!({"is": "IUIAutomationCacheRequest", "scope": 1, "properties": []}),
            "CreatePropertyCondition" => json!({"is": "IUIAutomationCondition", "holds": arguments}),
            "ControlViewWalker" => json!({"is": "IUIAutomationTreeWalker"}),
            "CompareElements" => json!(arguments[0] == arguments[1]),
            "CachedBoundingRectangle" => cached(UIA_BoundingRectanglePropertyId),
            "CachedNativeWindowHandle" => cached(UIA_NativeWindowHandlePropertyId),
            "GetCachedPropertyValue" | "GetCachedPropertyValueEx" => {
                data["cache"][arguments[0].to_string()].clone()
            }
            "GetCachedChildren" => data["children"].clone(),
            "Length" => json!(data["items"].as_array()?.len()),
            "GetElement" => data["items"][arguments[0].as_u64()? as usize].clone(),
            "SetTreeScope" => std::mem::replace(&mut data["scope"], arguments[0].clone()),
            "AddProperty" => json!(data["properties"].as_array_mut()?.push(arguments[0].clone())),
            "SetTransactionTimeout" => json!(TIMEOUT_MS.swap(arguments[0].as_u64()?, Ordering::Relaxed)),
            "SetAutoSetFocus" | "SetConnectionTimeout" => Value::Null,
            // A subscription ends with its window.
            _ if method.starts_with("Remove") => Value::Null,
            _ => return None,
        })
    }
}

fn connect(port: u16) -> io::Result<Line> {
    let stream = TcpStream::connect(("127.0.0.1", port))?;
    stream.set_nodelay(true).map(|()| BufReader::new(stream))
}

fn exchange(line: &mut Line, request: &Value) -> io::Result<Value> {
    line.get_ref().set_read_timeout(Some(Duration::from_millis(TIMEOUT_MS.load(Ordering::Relaxed))))?;
    line.get_mut().write_all(format!("{request}\n").as_bytes())?;
    let mut reply = String::new();
    line.read_line(&mut reply)?;
    Ok(serde_json::from_str(&reply)?)
}

fn ask(port: u16, request: &Value) -> io::Result<Value> {
    let idle = IDLE.lock().entry(port).or_default().pop();
    let mut line = idle.map_or_else(|| connect(port), Ok)?;
    let reply = exchange(&mut line, request)?;
    IDLE.lock().entry(port).or_default().push(line);
    Ok(reply)
}

/// Handlers are called on a thread of UI Automation's.
fn subscribe(port: u16, request: &Value) -> io::Result<()> {
    let mut line = connect(port)?;
    exchange(&mut line, request)?;
    line.get_ref().set_read_timeout(None)?;
    let given = request["arguments"].as_array().and_then(|all| all.last()?.as_u64()).unwrap_or(0) as Pointer;
    let handler =
        unsafe { IUnknown::from_raw_borrowed(&given) }.cloned().map_or(0, |own| own.into_raw() as usize);
    std::thread::spawn(move || {
        let handler = unsafe { IUnknown::from_raw(handler as Pointer) };
        for event in line.lines().map_while(|event| serde_json::from_str(&event.ok()?).ok()) {
            _ = deliver(&handler, port, event);
        }
    });
    Ok(())
}

fn deliver(handler: &IUnknown, port: u16, mut event: Value) -> windows_core::Result<()> {
    let id = event["id"].as_i64().unwrap_or(0) as i32;
    unsafe {
        let sender = IUIAutomationElement::from_raw(Object::create(port, event["sender"].take()));
        match event["kind"].as_str() {
            Some("property") => (handler.cast::<IUIAutomationPropertyChangedEventHandler>()?)
                .HandlePropertyChangedEvent(&sender, UIA_PROPERTY_ID(id), &Default::default()),
            Some("structure") => (handler.cast::<IUIAutomationStructureChangedEventHandler>()?)
                .HandleStructureChangedEvent(
                    &sender,
                    StructureChangeType_ChildrenInvalidated,
                    std::ptr::null(),
                ),
            _ => {
                handler.cast::<IUIAutomationEventHandler>()?.HandleAutomationEvent(&sender, UIA_EVENT_ID(id))
            }
        }
    }
}
