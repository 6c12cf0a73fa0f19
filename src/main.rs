use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(toolvet::cli::run(std::env::args_os()) as u8)
}
