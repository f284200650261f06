//! Who counts as one client.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;

use crate::RelayLimits;

/// An IPv4 address, or an IPv6 network of 64 bits, since one device may use any address in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

impl Client {
    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    /// The sender of a request that came from `peer`.
    pub fn of_request(peer: IpAddr, headers: &HeaderMap, limits: &RelayLimits) -> Self {
        Self::at(forwarded_for(headers).filter(|_| limits.is_proxy(peer)).unwrap_or(peer))
    }
}

/// The proxy adds the last address. Any before it are the client's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let last = str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}
