//! The page's files, which are inside the binary.

use include_dir::{Dir, include_dir};
use sandtable_report::{MODULES, STYLES};

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The media type and text at a path. The nonce lets the page's import map past its own policy.
pub fn find(path: &str, nonce: &str) -> Option<(&'static str, String)> {
    let own = |name: &str| WEB.get_file(name)?.contents_utf8();
    if path.is_empty() {
        return Some(("text/html", own("index.html")?.replace("NONCE", nonce)));
    }
    let text = match path.strip_prefix("shared/") {
        Some(shared) => MODULES.iter().chain(STYLES).find(|(name, _)| *name == shared)?.1,
        None => own(path)?,
    };
    Some((if path.ends_with(".css") { "text/css" } else { "text/javascript" }, text.to_owned()))
}
