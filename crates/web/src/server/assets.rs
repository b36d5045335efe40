//! The page's files, inside the binary. No request can name any other.

/// Each file of `assets/`, with its text.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "api.js",
    "compare.js",
    "design/drafts.js",
    "design/editors.js",
    "design/fields.js",
    "design/find.js",
    "design/form.js",
    "design/mazes.js",
    "design/pegs.js",
    "design/rule.js",
    "design/starters.js",
    "design/textarea.js",
    "design/ticks.js",
    "design/view.js",
    "dom.js",
    "icon.svg",
    "index.html",
    "listing.js",
    "main.js",
    "page.css",
    "play/actions.js",
    "play/board.js",
    "play/drag.js",
    "play/games.js",
    "play/glide.js",
    "play/menu.js",
    "play/readouts.js",
    "play/view.js",
    "storage.js",
    "store.js",
    "transport.js",
];

pub(super) struct Asset {
    pub(super) media_type: &'static str,
    pub(super) text: &'static str,
}

pub(super) fn find(path: &str) -> Option<Asset> {
    let name = match path {
        "/" => "index.html",
        _ => path.strip_prefix('/')?,
    };
    let text = match name {
        "shared.css" => crpuzzle::render::STYLE,
        _ => FILES.iter().find(|(file, _)| *file == name)?.1,
    };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Asset { media_type, text })
}
