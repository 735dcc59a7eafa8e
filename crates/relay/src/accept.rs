//! Accepts connections, within the limits.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::{Router, http::StatusCode, response::IntoResponse};
use hyper::{
    Request,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpStream};

use crate::Config;
use crate::permit::{Gate, Permits};

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// How long a connection may last without becoming a WebSocket.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);

pub(crate) async fn run(listener: TcpListener, router: Router, config: Config) {
    let gate = Arc::new(Gate::new(config));
    loop {
        match listener.accept().await {
            Ok((stream, from)) => {
                if let Some(permits) = gate.connection(from.ip()) {
                    tokio::spawn(serve(stream, from.ip(), permits, gate.clone(), router.clone()));
                }
            }
            // The likely cause is the limit on open files, which eases as connections close.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

async fn serve(stream: TcpStream, from: IpAddr, permits: Permits, gate: Arc<Gate>, router: Router) {
    // If this fails, the connection is only slower.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        let answer = gate.request(permits.clone(), from, request.headers()).map(|permits| {
            request.extensions_mut().insert(permits);
            router.call(request)
        });
        async move {
            match answer {
                Some(answer) => answer.await,
                None => Ok((StatusCode::TOO_MANY_REQUESTS, "Too many connections from your address.\n")
                    .into_response()),
            }
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // A failed or overdue connection is just closed: the relay keeps no log.
    let _ = tokio::time::timeout(HTTP_LIFETIME, connection).await;
}
