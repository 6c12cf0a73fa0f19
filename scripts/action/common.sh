# shellcheck shell=bash
# Shared by the Action's steps. They keep to Bash 3.2, which is what macOS has.

# annotate LEVEL MESSAGE
annotate() {
  local message=${2//'%'/%25}
  message=${message//$'\r'/%0D}
  echo "::$1 title=toolvet::${message//$'\n'/%0A}"
}

# Messages name an input and do not quote it: it may be a secret that was put in the wrong place.
die() {
  annotate error "$1" >&2
  printf '# toolvet\n\n**Incomplete:** the Action could not run.\n\n    %s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

# one_line NAME...: a line break in one of these inputs could otherwise define further outputs.
one_line() {
  local name variable
  for name; do
    variable=INPUT_$(tr 'a-z-' 'A-Z_' <<<"$name")
    # A YAML block leaves one at the end.
    export "$variable=${!variable%$'\n'}"
    [[ ${!variable} != *[$'\r\n']* ]] || die "The input \`$name\` must be one line."
  done
}

# lines TEXT: its lines, trimmed, without the blank ones.
lines() {
  sed -e 's/^[[:space:]]*//' -e 's/[[:space:]]*$//' -e '/^$/d' <<<"$1"
}

set_output() {
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

with_slashes() {
  if [[ $RUNNER_OS == Windows ]]; then printf %s "${1//\\//}"; else printf %s "$1"; fi
}

new_folder() {
  mktemp -d "$(with_slashes "$RUNNER_TEMP")/toolvet.XXXXXX"
}
