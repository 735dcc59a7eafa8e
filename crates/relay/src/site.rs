//! The static site.

use std::{
    io,
    path::{Path, PathBuf},
};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeDir;

const NO_SITE: &str = "This is a Stackwell relay, with no browser version of the game.\n\n\
    To enter the room that your link names, choose Online in Stackwell and paste the link, or run:\n\n    \
    stackwell join 'LINK'\n";

pub(crate) fn router(folder: Option<&Path>) -> io::Result<Router> {
    let Some(folder) = folder else { return Ok(Router::new().route("/", get(async || NO_SITE))) };
    let root = folder
        .read_dir()
        .and_then(|_| folder.canonicalize())
        .map_err(|error| crate::explained(format!("cannot serve {}", folder.display()), &error))?;
    let files = ServeDir::new(&root).precompressed_gzip();
    Ok(Router::new().fallback_service(files).layer(middleware::from_fn_with_state(root, confine)))
}

/// `ServeDir` refuses `..`, but would serve hidden files and follow links out of the folder.
async fn confine(State(root): State<PathBuf>, request: Request, next: Next) -> Response {
    let path = percent_decode_str(request.uri().path()).decode_utf8_lossy().into_owned();
    if path.starts_with("//") || path.contains(['\\', ':']) || path.split('/').any(|it| it.starts_with('.')) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let index = if path.ends_with('/') { "index.html" } else { "" };
    for ending in ["", ".gz"] {
        let file = root.join(format!("{}{index}{ending}", path.trim_start_matches('/')));
        if tokio::fs::canonicalize(file).await.is_ok_and(|real| !real.starts_with(&root)) {
            return StatusCode::NOT_FOUND.into_response();
        }
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // A page and its module must be of one build, so a browser asks whether either has changed.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
