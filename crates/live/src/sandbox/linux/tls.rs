//! A certificate authority for one run, whose key never leaves the supervisor's memory.

use std::error::Error;
use std::net::TcpStream;
use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::Acceptor;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub struct Authority {
    issuer: CertifiedIssuer<'static, KeyPair>,
    pub pem: String,
}

impl Authority {
    pub fn new() -> Result<Self, rcgen::Error> {
        let mut own = CertificateParams::default();
        own.distinguished_name.push(DnType::CommonName, "Local Root CA");
        own.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        own.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        let issuer = CertifiedIssuer::self_signed(own, KeyPair::generate()?)?;
        Ok(Self { pem: issuer.pem(), issuer })
    }

    /// Answers as `host`, and as whichever name the client asks for.
    pub fn accept(
        &self,
        mut stream: TcpStream,
        host: &str,
    ) -> Result<StreamOwned<ServerConnection, TcpStream>, Box<dyn Error>> {
        let mut acceptor = Acceptor::default();
        let accepted = loop {
            if acceptor.read_tls(&mut stream)? == 0 {
                return Err("the client hung up".into());
            }
            if let Some(accepted) = acceptor.accept().map_err(|(error, _)| error)? {
                break accepted;
            }
        };
        let asked = accepted.client_hello().server_name().map(str::to_owned);
        let mut leaf = CertificateParams::new(asked.into_iter().chain([host.into()]).collect::<Vec<_>>())?;
        leaf.use_authority_key_identifier_extension = true;
        leaf.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let key = KeyPair::generate()?;
        let chain = vec![leaf.signed_by(&key, &self.issuer)?.der().clone()];
        let config = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()))?;
        let mut connection = accepted.into_connection(Arc::new(config)).map_err(|(error, _)| error)?;
        while connection.is_handshaking() {
            connection.complete_io(&mut stream)?;
        }
        Ok(StreamOwned::new(connection, stream))
    }
}
