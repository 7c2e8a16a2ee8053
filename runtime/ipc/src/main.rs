fn main() -> std::process::ExitCode {
    computer_runtime::run(computer_runtime::System::new)
}
