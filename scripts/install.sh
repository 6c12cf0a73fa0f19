# shellcheck shell=bash
# Helpers for scripts/setup/*. Each does nothing when what it installs is already there.

tools=${TOOLVET_TEST_TOOLS:?run this through scripts/test}

# debian PROGRAM PACKAGE...: installs the packages unless PROGRAM is on the PATH.
debian() {
  local program=$1 root=()
  shift
  command -v "$program" >/dev/null && return
  if ! command -v apt-get >/dev/null; then
    echo "The tests need $program. Install it (on Debian: $*) and run this again." >&2
    return 1
  fi
  ((EUID == 0)) || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# from_conda_forge FOLDER PACKAGE: installs it in FOLDER/bin, and fails where there is no micromamba.
from_conda_forge() {
  rm -rf "$1"
  command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2"
}

# python_environment NAME REQUIREMENT...: makes $tools/NAME a virtual environment that holds them.
python_environment() {
  local folder=$tools/$1
  shift
  [[ -f $folder/requirements && $(<"$folder/requirements") == "$*" ]] && return
  debian python3 python3
  python3 -c 'import ensurepip' 2>/dev/null || debian ensurepip python3-venv
  python3 -m venv --clear "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$folder/requirements"
}
