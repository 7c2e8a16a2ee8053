//! A window's pixels from Windows.Graphics.Capture, for one that prints as black, as WinUI's do.
//!
//! No test reaches this, since Wine lacks it. It takes the steps of robmikh/Win32CaptureSample,
//! and needs Windows 10 version 1903.

use std::time::{Duration, Instant};

use computer_core::{Image, Rect};
use computer_portable::windows::stack::Frame;
use windows::Graphics::Capture::*;
use windows::Graphics::DirectX::Direct3D11::IDirect3DDevice;
use windows::Graphics::DirectX::DirectXPixelFormat;
use windows::Win32::Foundation::{E_FAIL, HMODULE};
use windows::Win32::Graphics::Direct3D::D3D_DRIVER_TYPE_HARDWARE;
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::IDXGIDevice;
use windows::Win32::System::WinRT::Direct3D11::{
    CreateDirect3D11DeviceFromDXGIDevice, IDirect3DDxgiInterfaceAccess,
};
use windows::Win32::System::WinRT::Graphics::Capture::IGraphicsCaptureItemInterop;
use windows_core::{Interface, Result as Reply, factory};

use crate::windows::hwnd;

const FIRST_FRAME: Duration = Duration::from_secs(1);

pub fn window(frame: &Frame) -> Option<Image> {
    GraphicsCaptureSession::IsSupported().ok()?.then(|| captured(frame).ok())?
}

fn captured(frame: &Frame) -> Reply<Image> {
    let item: GraphicsCaptureItem = unsafe {
        factory::<GraphicsCaptureItem, IGraphicsCaptureItemInterop>()?.CreateForWindow(hwnd(frame.handle))
    }?;
    let (kind, flags, mut device) = (D3D_DRIVER_TYPE_HARDWARE, D3D11_CREATE_DEVICE_BGRA_SUPPORT, None);
    unsafe {
        D3D11CreateDevice(
            None,
            kind,
            HMODULE::default(),
            flags,
            None,
            D3D11_SDK_VERSION,
            Some(&mut device),
            None,
            None,
        )
    }?;
    let device = device.ok_or(E_FAIL)?;
    let wrapped: IDirect3DDevice =
        unsafe { CreateDirect3D11DeviceFromDXGIDevice(&device.cast::<IDXGIDevice>()?) }?.cast()?;
    let format = DirectXPixelFormat::B8G8R8A8UIntNormalized;
    let pool = Direct3D11CaptureFramePool::CreateFreeThreaded(&wrapped, format, 1, item.Size()?)?;
    let session = pool.CreateCaptureSession(&item)?;
    // Only later versions have these.
    _ = (session.SetIsCursorCaptureEnabled(false), session.SetIsBorderRequired(false));
    let image = session.StartCapture().and_then(|()| first_frame(&pool)).and_then(|own| unsafe {
        let texture = own.Surface()?.cast::<IDirect3DDxgiInterfaceAccess>()?.GetInterface()?;
        pixels(&device, &texture, frame.bounds)
    });
    _ = (session.Close(), pool.Close());
    image
}

fn first_frame(pool: &Direct3D11CaptureFramePool) -> Reply<Direct3D11CaptureFrame> {
    let deadline = Instant::now() + FIRST_FRAME;
    loop {
        match pool.TryGetNextFrame() {
            Err(_) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
            frame => return frame,
        }
    }
}

/// The texture begins at the window's visible corner.
fn pixels(device: &ID3D11Device, texture: &ID3D11Texture2D, bounds: Rect) -> Reply<Image> {
    let (mut shape, mut copy, mut mapped) = (Default::default(), None, Default::default());
    unsafe {
        texture.GetDesc(&mut shape);
        let readable = D3D11_TEXTURE2D_DESC {
            Usage: D3D11_USAGE_STAGING,
            BindFlags: 0,
            MiscFlags: 0,
            CPUAccessFlags: D3D11_CPU_ACCESS_READ.0 as u32,
            ..shape
        };
        device.CreateTexture2D(&readable, None, Some(&mut copy))?;
        let (copy, context) = (copy.ok_or(E_FAIL)?, device.GetImmediateContext()?);
        context.CopyResource(&copy, texture);
        context.Map(&copy, 0, D3D11_MAP_READ, 0, Some(&mut mapped))?;
        // SAFETY: each row holds that many pixels, and stays until it is unmapped.
        let row = |y: u32| {
            let start = mapped.pData.cast::<u8>().add((y * mapped.RowPitch) as usize);
            std::slice::from_raw_parts(start, shape.Width as usize * 4)
        };
        let bgrx: Vec<_> = (0..shape.Height).flat_map(row).copied().collect();
        context.Unmap(&copy, 0);
        let area = Rect { width: shape.Width as i32, height: shape.Height as i32, ..bounds };
        Ok(Image::from_bgrx(area, &bgrx).into_part(bounds))
    }
}
