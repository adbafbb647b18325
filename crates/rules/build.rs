//! Sets `cfg(optimized)`, under which the code of the solver and the net forces its inlining.
//!
//! An unoptimised build gives each inlined call stack space of its own. One ply of the solver
//! would then take up to 2 MB, and a dependent's plain `cargo run` would overflow its stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
