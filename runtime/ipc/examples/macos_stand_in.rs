//! The runtime with its macOS back end, for tests on Linux.

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    return computer_runtime::run(computer_macos::MacOs::new);
    #[cfg(not(unix))]
    std::process::ExitCode::FAILURE
}
