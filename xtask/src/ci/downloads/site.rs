//! Unpacks the site's zip, visits it once under a sub-path, stops the host, and plays on.

use anyhow::{Context as _, Result};
use xshell::cmd;

use crate::ci::Context;
use crate::tools;

pub fn check(context: &Context) -> Result<()> {
    let web = tools::web_with_packages(context.shell)?;
    super::as_user(context, "site", |user, zip| {
        cmd!(user, "python3 -m zipfile --extract {zip} .").run()?;
        let site = user.current_dir().join(zip.file_stem().context("the zip has no name")?);
        let tests = web.join("browser-tests/offline.test.js");
        let node = cmd!(user, "node --test --test-reporter=spec {tests}");
        Ok(node.env("CONNECT4_SITE", site).run()?)
    })
}
