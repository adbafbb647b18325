//! Lints and type-checks the page, then plays it against the server and as a static site.

use anyhow::Result;
use xshell::cmd;

use super::Context;
use crate::{site, tools};

pub fn check(context: &Context) -> Result<()> {
    in_web_crate(context, || {
        cmd!(context.shell, "npm run lint").run()?;
        Ok(cmd!(context.shell, "npm test").run()?)
    })
}

/// A short game in Firefox and in WebKitGTK, which needs a display.
pub fn check_other_browsers(context: &Context) -> Result<()> {
    let shell = context.shell;
    let driver = tools::conda(shell, "geckodriver", &["geckodriver"])?.join("geckodriver");
    in_web_crate(context, || {
        let tests = "browser-tests/other-browsers/game.test.js";
        let node =
            cmd!(shell, "xvfb-run --auto-servernum node --test --test-reporter=spec {tests}");
        Ok(node.env("GECKODRIVER", driver).run()?)
    })
}

/// Does `work` in crates/web, with both back ends built and the npm packages installed.
fn in_web_crate(context: &Context, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let (shell, site) = (context.shell, tempfile::tempdir()?);
    let _binary = shell.push_env("CONNECT4", context.binary()?);
    site::build(shell, site.path())?;
    let _site = shell.push_env("CONNECT4_SITE", site.path());
    let _in_web = shell.push_dir(tools::web_with_packages(shell)?);
    work()
}
