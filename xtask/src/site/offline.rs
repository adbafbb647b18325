//! What lets the site be installed and work offline: its manifest, and a service worker that knows
//! the digest of each file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};
use xshell::Shell;

use crate::tools;

const PAGE: &str = "index.html";
const WORKER: &str = "service-worker.js";
/// Where `site/root` has been copied to. A worker serves only its own folder and those below it.
const ROOT_FILES: &str = "js/root";
const SERVERS_SCRIPT: &str = r#"<script type="module" src="js/main.js"></script>"#;
const EMPTY_RELEASE: &str = r#"{ version: "", files: {} }"#;

/// Writes into `out` the files that `assemble` makes, as one version of the site. They are made in
/// an empty folder, so that whatever else lies in `out` is no part of it.
pub fn build(shell: &Shell, out: &Path, assemble: fn(&Shell, &Path) -> Result<()>) -> Result<()> {
    let staging = tempfile::tempdir()?;
    let site = staging.path();
    assemble(shell, site)?;
    tools::copy_folder(shell, &site.join(ROOT_FILES), site)?;
    shell.remove_path(site.join(ROOT_FILES))?;

    let mut files = BTreeMap::new();
    for file in tools::files_in(site)? {
        let content = shell.read_binary_file(site.join(&file))?;
        files.insert(file, digest(&content));
    }
    let version = &digest(&serde_json::to_vec(&files)?)[..16];
    // Hosts leave out or refuse hidden files, and a version with a missing file never arrives.
    files.retain(|file, _| file != PAGE && file != WORKER && !is_hidden(file));
    let release = json!({ "version": version, "files": files });
    replace(shell, &site.join(WORKER), EMPTY_RELEASE, &format!("{release:#}"))?;
    replace(shell, &site.join(PAGE), SERVERS_SCRIPT, &head(version))?;
    tools::copy_folder(shell, site, out)
}

fn head(version: &str) -> String {
    format!(
        r#"<meta name="connect4-version" content="{version}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="app-icons/apple-touch.png">
  <script type="module" src="js/offline/start.js?{version}"></script>"#
    )
}

fn digest(content: &[u8]) -> String {
    base16ct::lower::encode_string(&Sha256::digest(content))
}

fn is_hidden(file: &str) -> bool {
    file.split('/').any(|part| part.starts_with('.'))
}

fn replace(shell: &Shell, file: &Path, old: &str, new: &str) -> Result<()> {
    let text = shell.read_file(file)?;
    ensure!(text.matches(old).count() == 1, "{} must hold `{old}` once", file.display());
    Ok(shell.write_file(file, text.replace(old, new))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble<const ENGINE: u8>(shell: &Shell, site: &Path) -> Result<()> {
        let web = tools::root().join("crates/web");
        shell.copy_file(web.join("page").join(PAGE), site)?;
        tools::copy_folder(shell, &web.join("site"), &site.join("js"))?;
        shell.write_file(site.join("js/.DS_Store"), "")?;
        Ok(shell.write_file(site.join("engine/rules.wasm"), [ENGINE])?)
    }

    #[test]
    fn a_version_follows_from_the_files_of_its_own_build() -> Result<()> {
        let (shell, out) = (Shell::new()?, tempfile::tempdir()?);
        let built = |assemble| -> Result<[String; 2]> {
            build(&shell, out.path(), assemble)?;
            let read = |file| shell.read_file(out.path().join(file));
            Ok([read(PAGE)?, read(WORKER)?])
        };
        let first = built(assemble::<1>)?;
        assert!(first[1].contains(&format!(r#""engine/rules.wasm": "{}""#, digest(&[1]))));
        assert!(!first[1].contains(".DS_Store"));

        let stranger = out.path().join("js/stranger.js");
        shell.write_file(&stranger, "")?;
        let second = built(assemble::<2>)?;
        assert!(first[0] != second[0] && first[1] != second[1]);
        assert_eq!(built(assemble::<1>)?, first);
        assert!(stranger.exists());
        Ok(())
    }
}
