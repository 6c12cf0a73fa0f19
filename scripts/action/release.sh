# shellcheck shell=bash
# What scripts/package and the Action's installer must agree on.

# crate_version FOLDER
crate_version() {
  sed -n 's/^version = "\(.*\)".*/\1/p' "$1/Cargo.toml" | head -n 1
}

# archive_stem VERSION TARGET: the name of the archive without .tar.gz, and of the folder in it.
archive_stem() {
  echo "toolvet-$1-$2"
}

# Reads standard input.
sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-64
}
