fn main() -> std::process::ExitCode {
    kitsmith::run()
}
