//! The npm package in a user's project: in Node, under TypeScript, and in a browser through bundlers.

use anyhow::Result;
use xshell::cmd;

use crate::ci::Context;
use crate::tools;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "npm", |user, package| {
        let web = tools::root().join("crates/web");
        tools::copy_folder(user, &web.join("npm-tests"), &user.current_dir())?;
        user.copy_file(web.join("browser-tests/oracle.js"), "oracle.js")?;
        cmd!(user, "npm install --no-audit --no-fund {package}").run()?;
        let data = context.data.iter().map(|folder| ("CONNECT4_TEST_DATA", folder));
        Ok(cmd!(user, "npm test").env_remove("CONNECT4_TEST_DATA").envs(data).run()?)
    })
}
