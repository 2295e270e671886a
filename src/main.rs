//! The `raion` program.

fn main() -> std::process::ExitCode {
    raion::run_command_line()
}
