use anyhow::{Result, bail};

use crate::ci::Context;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "npm", |_, _| bail!("the part npm has no check yet"))
}
