//! What the program does differently on each operating system.

#[cfg(target_os = "linux")]
pub use computer_linux::Linux as System;
#[cfg(target_os = "macos")]
pub use computer_macos::MacOs as System;
#[cfg(windows)]
pub use computer_windows::Windows as System;

/// Ends when the system asks this process to.
pub fn termination() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let listener = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    #[cfg(windows)]
    let listener = tokio::signal::windows::ctrl_close();
    let mut listener = listener.expect("the request to end can be handled");
    async move { _ = listener.recv().await }
}

#[cfg(windows)]
#[derive(clap::Args)]
pub struct UiAccess {
    /// Have this signed copy, which holds the UIAccess right, serve in this one's place
    #[arg(long, value_name = "COPY")]
    uiaccess: Option<std::path::PathBuf>,
    #[arg(long, hide = true, value_delimiter = ',')]
    stdio_of: Vec<usize>,
}

#[cfg(windows)]
impl UiAccess {
    pub fn arrange(&self) {
        if let Some(copy) = &self.uiaccess {
            computer_windows::uiaccess::hand_over(copy);
        } else if !self.stdio_of.is_empty() && computer_windows::uiaccess::take_over(&self.stdio_of).is_none()
        {
            std::process::exit(1);
        }
    }
}
