//! The page is inside the binary, so a file added to it must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
