"""Stands in for the Docker or Podman client. It logs its arguments, and runs on this machine what a container would."""

import json
import os
import signal
import sys
from pathlib import Path

HERE = Path(__file__).parent
IMAGE_ID = "sha256:" + "1" * 64
arguments = sys.argv[1:]
with open(HERE / "calls.jsonl", "a") as log:
    print(json.dumps(arguments), file=log)
if arguments[:2] == ["image", "inspect"]:
    print(json.dumps([{"Id": IMAGE_ID, "RepoDigests": ["registry.test/notes@sha256:" + "2" * 64]}]))
if arguments[0] != "run":
    sys.exit()

at = next(at for at, word in enumerate(arguments) if word == IMAGE_ID or word.startswith("docker.io/library/"))
options, image, words = arguments[:at], arguments[at], arguments[at + 1 :]


def values(option):
    return [word.removeprefix(option + "=") for word in options if word.startswith(option + "=")]


def outside(text):
    for volume in values("--volume"):
        source, place, *_ = volume.split(":")
        if text.startswith(place):
            return source + text.removeprefix(place)
    return text


for file in values("--env-file"):
    (HERE / "variables").write_text(Path(file).read_text())
    for line in Path(file).read_text().splitlines():
        name, value = line.split("=", 1)
        os.environ[name] = outside(value)
if words == ["interrupts"]:
    (HERE / "scratch").write_text(os.getcwd())
    os.kill(os.getppid(), signal.SIGTERM)
    sys.stdin.read()
    sys.exit()
# The installers keep this home folder, whose settings lead to the test's registry.
os.environ.update(pair.split("=", 1) for pair in values("--env") if "=" in pair and not pair.startswith("HOME="))
os.chdir(outside("/sandbox/work" if "--interactive" in options else "/sandbox/package"))
words = [sys.executable, str(HERE.parent / "mock.py"), *words] if image == IMAGE_ID else list(map(outside, words))
os.execvp(words[0], words)
