//! The built page, from inside the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &[u8]); 11] = [
    ("/", HTML, include_bytes!("../page/index.html")),
    ("/app.css", STYLE, include_bytes!("../page/app.css")),
    ("/app.js", SCRIPT, include_bytes!("../page/app.js")),
    ("/worker.js", SCRIPT, include_bytes!("../page/worker.js")),
    ("/engine.wasm", "application/wasm", include_bytes!("../page/engine.wasm")),
    ("/icon.svg", "image/svg+xml", include_bytes!("../page/icon.svg")),
    ("/bridge.html", HTML, include_bytes!("../page/bridge.html")),
    ("/bridge.css", STYLE, include_bytes!("../page/bridge.css")),
    ("/bridge.js", SCRIPT, include_bytes!("../page/bridge.js")),
    ("/bridge-worker.js", SCRIPT, include_bytes!("../page/bridge-worker.js")),
    ("/bridge.wasm", "application/wasm", include_bytes!("../page/bridge.wasm")),
];

pub(crate) fn routes() -> Router {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, bytes)| {
        let headers = [
            (header::CONTENT_TYPE, kind),
            // The script and the engine must come from the same release.
            (header::CACHE_CONTROL, "no-cache"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        router.route(path, get(async move || (headers, bytes)))
    })
}
