//! The `sandtable` program.

fn main() -> std::process::ExitCode {
    sandtable_cli::main()
}
