//! The `sandtable` program.

/// Exact odds, charts and learning the rules all touch much fresh memory, which this gets from the system in bulk.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sandtable_cli::main()
}
