//! Which of the addresses that a server or an issuer names may be contacted. Nothing here touches the network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use serde::{Deserialize, Serialize};
use url::Host;

use crate::mcp::http::Endpoint;
use toolvet_core::model::endpoint::EndpointError;

/// What the user allowed when signing in. It holds for each refresh too.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct AddressPolicy {
    pub allows_loopback_http: bool,
    pub allows_private: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Unusable(#[from] EndpointError),
    #[error("it is on this machine, and the server is not")]
    Loopback,
    #[error("it is in a private network; if your issuer is there, add --allow-private-issuer")]
    Private,
    #[error("it is a link-local or reserved address")]
    Reserved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Network {
    Public,
    Private,
    Loopback,
    Reserved,
}

impl AddressPolicy {
    /// By its text. A host name still has to pass [`Self::check_resolved`].
    pub(super) fn check(self, address: &str, server: &Endpoint) -> Result<Endpoint, Refusal> {
        let endpoint = Endpoint::parse(address, self.allows_loopback_http)?;
        let literal = match endpoint.url().host() {
            Some(Host::Ipv4(address)) => Some(address.into()),
            Some(Host::Ipv6(address)) => Some(address.into()),
            _ => endpoint.is_loopback().then_some(Ipv4Addr::LOCALHOST.into()),
        };
        literal.into_iter().try_for_each(|address| self.check_resolved(&endpoint, address, server))?;
        Ok(endpoint)
    }

    /// The server's own host is the user's choice, wherever in their network it is.
    pub(super) fn check_resolved(self, endpoint: &Endpoint, address: IpAddr, server: &Endpoint) -> Result<(), Refusal> {
        let is_servers_host = endpoint.host() == server.host();
        match network_of(address) {
            Network::Reserved => Err(Refusal::Reserved),
            Network::Loopback if !is_servers_host && !server.is_loopback() => Err(Refusal::Loopback),
            Network::Private if !is_servers_host && !self.allows_private => Err(Refusal::Private),
            _ => Ok(()),
        }
    }
}

fn network_of(address: IpAddr) -> Network {
    match address {
        IpAddr::V4(address) => match address.octets() {
            [127, ..] => Network::Loopback,
            [10, ..] | [172, 16..32, ..] | [192, 168, ..] | [100, 64..128, ..] | [198, 18..20, ..] => Network::Private,
            [0, ..] | [169, 254, ..] | [192, 0, 0, _] | [224..=255, ..] => Network::Reserved,
            _ => Network::Public,
        },
        IpAddr::V6(address) => match (embedded_v4(address), address.segments()[0]) {
            (Some(inner), _) => network_of(inner.into()),
            _ if address.is_loopback() => Network::Loopback,
            (_, 0xfc00..=0xfdff | 0xfec0..=0xfeff) => Network::Private,
            (_, 0x2000..=0x3fff) => Network::Public,
            _ => Network::Reserved,
        },
    }
}

/// In a mapped, NAT64 or 6to4 address.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRICT: AddressPolicy = AddressPolicy { allows_loopback_http: true, allows_private: false };
    const LENIENT: AddressPolicy = AddressPolicy { allows_private: true, ..STRICT };

    fn at(url: &str) -> Endpoint {
        Endpoint::parse(url, true).unwrap()
    }

    #[test]
    fn a_remote_server_cannot_point_into_the_users_machine_or_network() {
        let check = |policy: AddressPolicy, host| policy.check(&format!("https://{host}/a"), &at("https://mcp.test"));
        for host in
            ["10.0.0.1", "172.31.0.1", "192.168.1.1", "100.64.0.1", "[fd00::1]", "[::ffff:10.0.0.1]", "012.0.0.1"]
        {
            assert!(matches!(check(STRICT, host), Err(Refusal::Private)), "{host}");
            assert!(check(LENIENT, host).is_ok(), "{host}");
        }
        for host in ["localhost", "127.0.0.2", "2130706433", "0x7f.1", "[::1]", "[::ffff:7f00:1]", "[2002:7f00:1::]"] {
            assert!(matches!(check(LENIENT, host), Err(Refusal::Loopback)), "{host}");
        }
        for host in ["169.254.0.7", "0.0.0.0", "224.0.0.1", "[::]", "[fe80::1]", "[ff02::1]", "[64:ff9b::a9fe:7]"] {
            assert!(matches!(check(LENIENT, host), Err(Refusal::Reserved)), "{host}");
        }
        for host in ["login.test", "203.0.113.7", "172.32.0.1", "[2001:db8::1]"] {
            assert!(check(STRICT, host).is_ok(), "{host}");
        }
    }

    #[test]
    fn only_https_and_allowed_loopback_http_are_opened() {
        let local = at("http://localhost:1/mcp");
        assert!(STRICT.check("http://127.0.0.1:2/authorize", &local).is_ok());
        assert!(AddressPolicy::default().check("http://127.0.0.1:2/authorize", &local).is_err());
        for url in ["http://login.test", "javascript:alert(1)", "file:///a", "https://u:p@login.test", "--help", ""] {
            assert!(matches!(LENIENT.check(url, &local), Err(Refusal::Unusable(_))), "{url}");
        }
    }

    #[test]
    fn a_name_is_judged_by_what_it_resolves_to() {
        let check =
            |url, address: &str| STRICT.check_resolved(&at(url), address.parse().unwrap(), &at("https://mcp.test"));
        assert!(check("https://login.test", "10.0.0.1").is_err() && check("https://login.test", "::1").is_err());
        assert!(
            check("https://mcp.test:8443", "10.0.0.1").is_ok() && check("https://mcp.test", "169.254.0.7").is_err()
        );
    }
}
