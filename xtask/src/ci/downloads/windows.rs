use anyhow::{Result, bail};

use crate::ci::Context;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "windows", |_, _| bail!("the part windows has no check yet"))
}
