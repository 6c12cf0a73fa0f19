//! The signed statement by which an OAuth client proves who it is (`private_key_jwt`, RFC 7523).

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rustls::SignatureScheme::{ECDSA_NISTP256_SHA256, RSA_PKCS1_SHA256};
use rustls::crypto::aws_lc_rs::sign::any_supported_type;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::sign::Signer;
use serde_json::json;

use crate::mcp::Fault;

const SECONDS_VALID: i64 = 300;

#[derive(Debug, thiserror::Error)]
#[error("it must hold an unencrypted P-256 or RSA private key in PEM form")]
pub struct InvalidKey;

pub struct SigningKey(Box<dyn Signer>);

impl SigningKey {
    pub fn from_pem(pem: &str) -> Result<Self, InvalidKey> {
        let key = PrivateKeyDer::from_pem_slice(pem.as_bytes()).ok().and_then(|key| any_supported_type(&key).ok());
        let signer = key.and_then(|key| key.choose_scheme(&[ECDSA_NISTP256_SHA256, RSA_PKCS1_SHA256]));
        signer.map(Self).ok_or(InvalidKey)
    }

    pub(super) fn assertion(&self, client_id: &str, issuer: &str) -> Result<String, Fault> {
        let unsigned = || Fault::new("the client assertion could not be signed");
        let is_rsa = self.0.scheme() == RSA_PKCS1_SHA256;
        let (now, mut nonce) = (jiff::Timestamp::now().as_second(), [0; 16]);
        getrandom::fill(&mut nonce).map_err(|_| unsigned())?;
        let header = json!({ "alg": if is_rsa { "RS256" } else { "ES256" }, "typ": "JWT" });
        let claims = json!({
            "iss": client_id, "sub": client_id, "aud": issuer,
            "iat": now, "exp": now + SECONDS_VALID, "jti": URL_SAFE_NO_PAD.encode(nonce),
        });
        let signed = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let signature = self.0.sign(signed.as_bytes()).ok();
        let signature = if is_rsa { signature } else { signature.and_then(|der| fixed_width(&der)) };
        Ok(format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature.ok_or_else(unsigned)?)))
    }
}

/// TLS writes a P-256 signature as two DER integers, and a JWT as two numbers of 32 bytes.
fn fixed_width(der: &[u8]) -> Option<Vec<u8>> {
    let (mut rest, mut out) = (der.get(2..)?, Vec::new());
    for _ in 0..2 {
        let (number, after) = rest.get(2..)?.split_at_checked(usize::from(rest[1]))?;
        let number = &number[number.len().saturating_sub(32)..];
        out.extend(std::iter::repeat_n(0, 32 - number.len()).chain(number.iter().copied()));
        rest = after;
    }
    Some(out)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sign_byte_is_dropped_and_a_short_number_padded() {
        let der = [&[0x30, 68, 2, 33, 0][..], &[0x80; 32], &[2, 31], &[7; 31]].concat();
        assert_eq!(super::fixed_width(&der), Some([&[0x80; 32][..], &[0], &[7; 31]].concat()));
    }
}
