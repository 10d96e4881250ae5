//! Rebuilds the crate when a bundled file is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=../../scenarios");
    println!("cargo::rerun-if-changed=../../rules");
}
