//! A certificate authority made for this run, and the one certificate that it issues.

use std::sync::{Arc, LazyLock};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::ServerConfig;
use rustls::pki_types::PrivateKeyDer;

use crate::common::Project;

pub struct Tls {
    pub authority: String,
    pub certificate: String,
    pub key: String,
    pub config: Arc<ServerConfig>,
}

pub static TLS: LazyLock<Tls> = LazyLock::new(|| {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "toolvet test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let names = ["localhost", "notes.test"].map(String::from);
    let certificate = CertificateParams::new(names).unwrap().signed_by(&key, &authority).unwrap();
    let config = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], PrivateKeyDer::Pkcs8(key.serialize_der().into()))
        .unwrap();
    Tls { authority: authority.pem(), certificate: certificate.pem(), key: key.serialize_pem(), config: config.into() }
});

/// A project with the authority in `ca.pem`.
pub fn project() -> Project {
    Project::with("ca.pem", &TLS.authority)
}
