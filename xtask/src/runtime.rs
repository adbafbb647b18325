//! The WebAssembly modules with the JavaScript that runs them, for the npm package and the site.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::dist::notices;
use crate::{cross, tools};

const TARGET: &str = "wasm32-unknown-unknown";
/// Each module's name, the kind of request that it answers, and whether it needs SIMD.
const MODULES: [(&str, &str, bool); 3] =
    [("rules", "query", false), ("search", "search", true), ("search-plain", "search", false)];

/// Writes the folder `runtime` into `out`.
pub fn build(shell: &Shell, out: &Path) -> Result<()> {
    let folder = out.join("runtime");
    tools::copy_folder(shell, &tools::root().join("crates/web/npm/runtime"), &folder)?;
    shell.remove_path(folder.join("bindings.d.ts"))?;
    let mut bindings = Vec::new();
    for (name, feature, has_simd) in MODULES {
        let (program, mut bindgen) = (compile(shell, feature, has_simd)?, Bindgen::new());
        bindgen.input_path(program).remove_name_section(true).no_modules(true)?;
        let mut bound = bindgen.omit_default_module_path(true).generate_output()?;
        shell.write_file(folder.join(format!("{name}.wasm")), bound.wasm_mut().emit_wasm())?;
        bindings.push(bound.js().to_owned());
    }
    bindings.dedup();
    ensure!(bindings.len() == 1, "the modules differ in their bindings, and the runtime has one");
    // The bindings hold one instance, and each solver has its own.
    let factory = format!("export function bind() {{\n{}\nreturn wasm_bindgen;\n}}\n", bindings[0]);
    Ok(shell.write_file(folder.join("bindings.js"), factory)?)
}

/// Writes the licences of what the modules contain into `out`.
pub fn write_notices(shell: &Shell, out: &Path) -> Result<()> {
    notices::write(shell, &["connect4-web"], TARGET, out)
}

fn compile(shell: &Shell, feature: &str, has_simd: bool) -> Result<PathBuf> {
    let folder = tools::target_dir().join(if has_simd { "wasm-simd" } else { "wasm" });
    cross::cargo(shell, TARGET)?
        .args(["rustc", "--locked", "--profile=wasm", "--package=connect4-web", "--target", TARGET])
        .args(["--crate-type=cdylib", "--no-default-features", "--features", feature])
        .env("RUSTFLAGS", format!("-Ctarget-feature={}simd128", if has_simd { '+' } else { '-' }))
        .env("CARGO_TARGET_DIR", &folder)
        .run()?;
    Ok(folder.join(TARGET).join("wasm/connect4_web.wasm"))
}
