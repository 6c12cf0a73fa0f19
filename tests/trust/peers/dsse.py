"""securesystemslib's DSSE: `verify ENVELOPE PUBLIC_KEY`, or `sign ENVELOPE NEW_ENVELOPE NEW_KEY`."""

import hashlib
import json
import sys
from pathlib import Path

from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from securesystemslib.dsse import Envelope
from securesystemslib.signer import CryptoSigner, SSlibKey

command, source, *files = sys.argv[1:]
envelope = Envelope.from_dict(json.loads(Path(source).read_text()))
if command == "verify":
    public = forms.load_pem_public_key(Path(files[0]).read_bytes())
    der = public.public_bytes(forms.Encoding.DER, forms.PublicFormat.SubjectPublicKeyInfo)
    envelope.verify([SSlibKey.from_crypto(public, keyid=hashlib.sha256(der).hexdigest())], 1)
    print(envelope.payload.decode())
else:
    key = Ed25519PrivateKey.generate()
    theirs = Envelope(envelope.payload, envelope.payload_type, {})
    theirs.sign(CryptoSigner(key))
    Path(files[0]).write_text(json.dumps(theirs.to_dict()))
    Path(files[1]).write_bytes(key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption()))
    pem = key.public_key().public_bytes(forms.Encoding.PEM, forms.PublicFormat.SubjectPublicKeyInfo)
    Path(f"{files[1]}.pub").write_bytes(pem)
