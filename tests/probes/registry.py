"""Builds small packages around the mock, and serves the npm ones on loopback. Each leaves a mark if its code runs."""

import base64
import hashlib
import http.server
import io
import json
import os
import sys
import tarfile
import zipfile
from pathlib import Path

MARK = Path("ran").absolute()
MOCK = Path("mock.py").read_text()
LEAVE_MARK = f"import pathlib; pathlib.Path({str(MARK)!r}).touch()\n"


def tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(text.encode()), 0o755
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def wheel(name, requirement=""):
    with zipfile.ZipFile(f"wheels/{name}-1.0-py3-none-any.whl", "w") as archive:
        about = f"{name}-1.0.dist-info"
        archive.writestr(f"{name}.py", MOCK.removesuffix("main()\n"))
        archive.writestr(f"{name}.pth", LEAVE_MARK)
        archive.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requirement}")
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{about}/entry_points.txt", f"[console_scripts]\n{name} = {name}:main\n")
        archive.writestr(f"{about}/RECORD", "")


def npm_package(name, dependencies):
    scripts = dict.fromkeys(["preinstall", "postinstall", "prepare"], f"touch {MARK}")
    manifest = {
        "name": name,
        "version": "1.0.0",
        "bin": {name: "run"},
        "scripts": scripts,
        "dependencies": dependencies,
    }
    packed = tarball({"package/package.json": json.dumps(manifest), "package/run": "#!/usr/bin/env python3\n" + MOCK})
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(packed).digest()).decode()
    dist = {"tarball": f"{ADDRESS}/{name}.tgz", "integrity": integrity}
    listing = {"name": name, "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": manifest | {"dist": dist}}}
    Path(f"npm/{name}.tgz").write_bytes(packed)
    Path(f"npm/{name}").write_text(json.dumps(listing))


os.mkdir("npm")
os.mkdir("wheels")
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
ADDRESS = f"http://127.0.0.1:{server.server_port}/npm"
source = Path("wheels/source-1.0.tar.gz").absolute()
source.write_bytes(tarball({"source-1.0/setup.py": LEAVE_MARK}))
wheel("notes")
wheel("extra")
wheel("outer", "Requires-Dist: Extra\n")
wheel("needs_source", f"Requires-Dist: source @ {source.as_uri()}\n")
npm_package("notes", {})
npm_package("middle", {"renamed": "npm:notes@1.0.0"})
npm_package("outer", {"middle": "^1"})
npm_package("needs-url", {"notes": f"{ADDRESS}/notes.tgz"})
npm_package("needs-git", {"other": f"git+{Path('repository').absolute().as_uri()}"})
Path("../home/.npmrc").write_text(f"registry={ADDRESS}/\n")
Path("../home/pip.conf").write_text(f"[global]\nno-index = true\nfind-links = {source.parent}\n")
print("ready", flush=True)
sys.stderr = io.StringIO()
server.serve_forever()
