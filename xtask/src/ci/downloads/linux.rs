use anyhow::{Result, bail};

use crate::ci::Context;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "linux", |_, _| bail!("the part linux has no check yet"))
}
