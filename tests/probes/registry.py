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


def wheel(name, requirement="", version="1.0", start=""):
    with zipfile.ZipFile(f"wheels/{name}-{version}-py3-none-any.whl", "w") as archive:
        about = f"{name}-{version}.dist-info"
        archive.writestr(f"{name}.py", start + MOCK.removesuffix("main()\n"))
        archive.writestr(f"{name}.pth", LEAVE_MARK)
        archive.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requirement}")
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


class Handler(http.server.SimpleHTTPRequestHandler):
    """Also a Python index, by which version N of each wheel was uploaded in the year 2020 + N."""

    def do_GET(self):
        if not self.path.startswith("/simple/"):
            return super().do_GET()
        files = [
            {
                "filename": file.name,
                "url": f"/wheels/{file.name}",
                "hashes": {"sha256": hashlib.sha256(file.read_bytes()).hexdigest()},
                "upload-time": f"202{file.name.split('-')[1][0]}-01-01T00:00:00Z",
            }
            for file in Path("wheels").glob(f"{self.path.split('/')[2]}-*.whl")
        ]
        self.send_response(200)
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
        self.end_headers()
        self.wfile.write(json.dumps({"meta": {"api-version": "1.1"}, "files": files}).encode())


os.mkdir("npm")
os.mkdir("wheels")
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
ADDRESS = f"http://127.0.0.1:{server.server_port}/npm"
source = Path("wheels/source-1.0.tar.gz").absolute()
source.write_bytes(tarball({"source-1.0/setup.py": LEAVE_MARK}))
wheel("notes")
wheel("extra")
wheel("outer", "Requires-Dist: Extra\n")
wheel("needs_source", f"Requires-Dist: source @ {source.as_uri()}\n")
wheel("aged", "Requires-Dist: base\n", start="from base import OLD\n")
wheel("base", start="OLD = 1\n")
wheel("base", version="2.0")
npm_package("notes", {})
npm_package("middle", {"renamed": "npm:notes@1.0.0"})
npm_package("outer", {"middle": "^1"})
npm_package("needs-url", {"notes": f"{ADDRESS}/notes.tgz"})
npm_package("needs-git", {"other": f"git+{Path('repository').absolute().as_uri()}"})
Path("../home/.npmrc").write_text(f"registry={ADDRESS}/\n")
Path("../home/pip.conf").write_text(f"[global]\nno-index = true\nfind-links = {source.parent}\n")
Path("../home/index.conf").write_text(f"[global]\nindex-url = http://127.0.0.1:{server.server_port}/simple\n")
print("ready", flush=True)
sys.stderr = io.StringIO()
server.serve_forever()
