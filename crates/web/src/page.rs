//! The page's files, inside the program.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Files;

/// The media type and the contents of the file at a URL's `path`.
pub fn page_file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    Some((mime_guess::from_path(name).first_raw()?, Files::get(name)?.data))
}
