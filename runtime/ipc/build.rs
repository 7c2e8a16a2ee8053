fn main() {
    // It came with macOS 12.3, and the runtime asks whether it is there before it uses it.
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("macos") {
        println!("cargo::rustc-link-arg-bins=-weak_framework");
        println!("cargo::rustc-link-arg-bins=ScreenCaptureKit");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
