use std::io::Write;
use std::process::ExitCode;

/// A scan makes many small values, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A panic's message may quote scanned text, and its usual exit code is none that a gate expects.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map_or(String::new(), |place| format!(" at {place}"));
        let _ = writeln!(std::io::stderr(), "error: toolvet failed{place}. This is a bug; please report it");
        std::process::exit(2);
    }));
    ExitCode::from(toolvet::cli::run(std::env::args_os()) as u8)
}
