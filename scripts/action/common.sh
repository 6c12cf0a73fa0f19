# shellcheck shell=bash
# Shared by the Action's steps. They keep to Bash 3.2, which is what macOS has.

# annotate LEVEL MESSAGE
annotate() {
  local message=${2//'%'/%25}
  message=${message//'##['/'## ['}
  message=${message//$'\r'/%0D}
  echo "::$1 title=toolvet::${message//$'\n'/%0A}"
}

# die MESSAGE [FILE]: the file holds what a program said, which is shown too.
# Messages name an input and do not quote it: it may be a secret that was put in the wrong place.
die() {
  local details=''
  [[ ! -s ${2-} ]] || details=$'\n'$(redacted <"$2")
  annotate error "$1$details" >&2
  {
    printf '# toolvet\n\n**Incomplete:** the Action could not run.\n\n'
    indented "$1$details"
  } >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

# The last lines of standard input. Before toolvet is installed, they can only be curl's or Cargo's.
redacted() {
  if [[ ${TOOLVET-} ]]; then
    tail -n 12 | "$TOOLVET" generate code-block | sed -e 1d -e '$d'
  else
    tail -n 12 | tr -d '\000-\011\013-\037'
  fi
}

# indented TEXT: a block of code in Markdown, which nothing in the text can end.
indented() {
  tr -d '\r' <<<"$1" | sed 's/^/    /'
}

# require PROGRAM PURPOSE: the image of a `container:` job may lack what a runner has.
require() {
  type -P "$1" >/dev/null || die "Install $1 on the runner or in the job's container. It is needed $2."
}

# ask_github PATH FILE [CURL_OPTION...]: writes the API's answer to the file, and fails unless that is a success.
# It sends $job_token, which curl drops when it is redirected to another host.
ask_github() {
  : >"$2"
  http_status=$(curl --silent --show-error --globoff --location --proto-redir =https --retry 3 --max-time 30 \
    --header @- --output "$2" --write-out '%{http_code}' "${@:3}" "$GITHUB_API_URL/$1" \
    2>"$2.errors" <<<"Authorization: Bearer ${job_token?}") && [[ $http_status == 200 ]]
}

# refusal FILE: why `ask_github` failed, on one line, in curl's or GitHub's own words.
refusal() {
  local message='"message": ?"([^"]{1,250})'
  if [[ -s $1.errors ]]; then
    tail -n 1 "$1.errors"
  elif [[ $(head -c 4096 "$1") =~ $message ]]; then
    echo "HTTP $http_status: ${BASH_REMATCH[1]}"
  else
    echo "HTTP $http_status"
  fi | tr -d '\000-\037`<>[]'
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

new_token() {
  od -An -N16 -tx1 /dev/urandom | tr -d ' \n'
}

new_folder() {
  mktemp -d "$(with_slashes "$RUNNER_TEMP")/toolvet.XXXXXX"
}

# What earlier uses of the Action in this job have left for later ones.
job_folder() {
  local folder
  folder=$(with_slashes "$RUNNER_TEMP")/toolvet-job-${GITHUB_RUN_ID-}-${GITHUB_RUN_ATTEMPT-}-${GITHUB_JOB-}
  mkdir -p "$folder"
  echo "$folder"
}
