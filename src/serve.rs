//! `stackwell serve`.

use std::{net::IpAddr, path::PathBuf};

use stackwell_relay::{Config, Relay};

use crate::{Outcome, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = Config::default().address.port())]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", value_parser = address,
        default_value_t = Config::default().address.ip())]
    bind: IpAddr,
    /// A folder to serve as a site, such as the browser build
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    site: Option<PathBuf>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Config::default().max_rooms)]
    max_rooms: usize,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value_t = Config::default().max_connections)]
    max_connections: usize,
    /// The most connections from one address other than loopback
    #[arg(long, value_name = "N", default_value_t = Config::default().max_per_address)]
    max_per_address: usize,
    /// A proxy that adds X-Forwarded-For, so that its clients are counted by their own addresses; may be repeated
    #[arg(long = "proxy", value_name = "ADDRESS", value_parser = address)]
    proxies: Vec<IpAddr>,
}

fn address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if text.eq_ignore_ascii_case("localhost") { Ok(Config::default().address.ip()) } else { text.parse() }
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut config = Config::default();
    config.address = (arguments.bind, arguments.port).into();
    config.site = arguments.site;
    config.max_rooms = arguments.max_rooms;
    config.max_connections = arguments.max_connections;
    config.max_per_address = arguments.max_per_address;
    config.proxies = arguments.proxies;
    let relay = Relay::start(config)?;
    console::announce(format_args!("Listening on http://{}", relay.address()))?;
    let public = relay.public_address();
    if public != relay.address() {
        console::announce(format_args!("Others on your network can reach it at http://{public}"))?;
    }
    loop {
        std::thread::park();
    }
}
