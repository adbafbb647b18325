use anyhow::{Result, bail};

use crate::ci::Context;

pub fn check(context: &Context) -> Result<()> {
    super::as_user(context, "wheel", |_, _| bail!("the part wheel has no check yet"))
}
