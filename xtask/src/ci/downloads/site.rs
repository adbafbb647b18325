use anyhow::{Result, bail};

use crate::ci::Context;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "site", |_, _| bail!("the part site has no check yet"))
}
