//! The browser's WebSockets, for online rooms.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use js_sys::Uint8Array;
use stackwell_net::{Dialer, Heard, Socket};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::{dom, now};

/// Opens sockets, and calls its function after each message that arrives.
pub(super) struct PageDialer(pub(super) Rc<dyn Fn()>);

/// What has arrived, each with its time.
type Arrivals = Rc<RefCell<VecDeque<(Duration, Heard)>>>;

struct PageSocket {
    /// The socket, or `None` if the browser refused to create it.
    socket: Option<WebSocket>,
    arrivals: Arrivals,
}

impl Dialer for PageDialer {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let arrivals = Arrivals::default();
        let handler = |read: fn(MessageEvent) -> Heard| {
            let (arrivals, wake) = (Rc::clone(&arrivals), Rc::clone(&self.0));
            let hear = move |event: JsValue| {
                arrivals.borrow_mut().push_back((now(), read(event.unchecked_into())));
                wake();
            };
            Closure::<dyn Fn(JsValue)>::new(hear).into_js_value()
        };
        let socket = WebSocket::new(url).inspect_err(|thrown| {
            arrivals.borrow_mut().push_back((now(), Heard::Closed(dom::explain(thrown))));
        });
        if let Ok(socket) = &socket {
            let message = handler(|event| Heard::Message {
                bytes: Uint8Array::new(&event.data()).to_vec(),
                waited: Duration::ZERO,
            });
            // A browser never tells a page why a connection failed.
            let close = handler(|_| Heard::Closed("the connection was refused or closed".into()));
            socket.set_binary_type(BinaryType::Arraybuffer);
            socket.set_onmessage(Some(message.unchecked_ref()));
            socket.set_onclose(Some(close.unchecked_ref()));
        }
        Box::new(PageSocket { socket: socket.ok(), arrivals })
    }
}

impl Socket for PageSocket {
    fn send(&mut self, message: Vec<u8>) {
        // A failed send closes the socket, and is reported by the close event.
        let _ = self.socket.as_ref().map(|socket| socket.send_with_u8_array(&message));
    }

    fn receive(&mut self) -> Option<Heard> {
        Some(match self.arrivals.borrow_mut().pop_front()? {
            (at, Heard::Message { bytes, .. }) => Heard::Message { bytes, waited: now().saturating_sub(at) },
            (_, closed) => closed,
        })
    }
}

impl Drop for PageSocket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            socket.set_onclose(None);
            let _ = socket.close();
        }
    }
}
