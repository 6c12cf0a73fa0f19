# shellcheck shell=bash
# Chooses which copies of policy and baseline apply, so that a pull request cannot approve itself.
# Adds to $arguments, and sets $unapproved.
: "${scratch:?}" "${job_token?}" "${workspace:?}" "${here:?}"

# fetch_commit REF: prints its commit. A checkout is shallow, and may have kept no credentials.
fetch_commit() {
  if [[ $1 =~ ^[0-9a-f]{40,64}$ ]] && git rev-parse --quiet --verify "$1^{commit}"; then return; fi
  local fetch=(git fetch --quiet --no-tags --no-recurse-submodules) login
  [[ $(git rev-parse --is-shallow-repository) == false ]] || fetch+=(--depth=1)
  login=$(printf 'x-access-token:%s' "$job_token" | base64 | tr -d '\n')
  export GIT_TERMINAL_PROMPT=0
  "${fetch[@]}" origin "$1" 2>/dev/null ||
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
      GIT_CONFIG_VALUE_0="Authorization: Basic $login" "${fetch[@]}" origin "$1" ||
    die "The commit to read policy and baseline from could not be fetched. Check \`trusted-ref\` and \`contents: read\`."
  git rev-parse --verify 'FETCH_HEAD^{commit}'
}

# The base that GitHub's test merge was made from. The event's own may be older.
request_base() {
  local parents
  parents=$(git cat-file commit HEAD | sed -n -e '/^$/,$d' -e 's/^parent //p' | tr '\n' ' ')
  if [[ ${parents#* } == "$REQUEST_HEAD " ]]; then echo "${parents%% *}"; else echo "$REQUEST_BASE"; fi
}

# extract COMMIT PATH COPY: leaves no copy if the commit has no such file.
extract() {
  local entry mode object
  entry=$(git --literal-pathspecs ls-tree "$1" -- "$2" 2>/dev/null) || die "$2 lies outside the repository."
  [[ $entry ]] || return 0
  read -r mode _ object _ <<<"$entry"
  [[ $mode == 100* ]] || die "$2 is not a regular file in commit $1."
  mkdir -p "$(dirname "$3")"
  git cat-file blob "$object" >"$3"
}

refuse_links() {
  local path=$1
  while [[ $path != [./] ]]; do
    [[ ! -L $path ]] || die "$path is a symbolic link, which a pull request could point anywhere."
    path=$(dirname -- "$path")
  done
}

# difference OLD NEW: the changed lines. A missing file counts as empty.
difference() {
  local old=$1 new=$2
  [[ -f $old ]] || old=/dev/null
  [[ -f $new ]] || new=/dev/null
  { diff -a -u --strip-trailing-cr -- "$old" "$new" || [[ $? == 1 ]]; } | tail -n +3
}

# Only the run that the label starts is approved, so a later push voids it though the label stays.
# Prints why this run is not approved, or nothing.
objection() {
  local answer label="the label \`$INPUT_APPROVAL_LABEL\`" permission='"permission": ?"(admin|write)"'
  if [[ $EVENT_ACTION != labeled || $EVENT_LABEL != "$INPUT_APPROVAL_LABEL" ]]; then
    echo "A maintainer approves it by adding $label, or removing it and adding it again after a push."
  elif ! answer=$(curl --fail --silent --globoff --retry 3 --max-time 30 --header @- \
    "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/collaborators/$EVENT_SENDER/permission" \
    <<<"Authorization: Bearer $job_token"); then
    echo "GitHub did not say whether the person who added $label may approve. Run the job again."
  elif [[ ! $answer =~ $permission ]]; then
    echo "Only someone with write access approves by adding $label."
  elif [[ $EVENT_SENDER == "$REQUEST_AUTHOR" && ${BASH_REMATCH[1]} != admin ]]; then
    echo "Someone other than its author must add $label."
  fi
}

find_commits() {
  [[ -z $trusted ]] || return 0
  [[ $here != "$workspace"/* ]] || (cd "$workspace" && refuse_links "${here#"$workspace"/}")
  git rev-parse --verify --quiet HEAD >/dev/null 2>&1 ||
    die "Policy and baseline are read from git, and this folder is no checkout. Set \`working-directory\`, or \`trusted-ref: none\`."
  [[ -z $REQUEST_BASE ]] || base=$(fetch_commit "$(request_base)")
  if [[ $INPUT_TRUSTED_REF == auto ]]; then trusted=$base; else trusted=$(fetch_commit "$INPUT_TRUSTED_REF"); fi
}

# show_change KIND CHANGE
show_change() {
  local verdict="Approved by \`$EVENT_SENDER\` for commit $REQUEST_HEAD, so this scan used it."
  [[ -z $unapproved ]] || verdict="**It is not approved, so this scan did not use it, and the job fails.** $unapproved"
  printf '\n## This pull request changes the %s\n\n%s\n\n' "$1" "$verdict"
  "$TOOLVET" generate code-block --language diff <<<"$2"
}

# choose KIND PATH: adds --KIND with the copy that applies.
choose() {
  local kind=$1 path change
  path=$(with_slashes "$2")
  [[ $path ]] || return 0
  [[ $path != "$workspace"/* ]] || path=$(relative_to_here "$path")
  # A pull request has no say over a built-in policy, or a file outside the workspace.
  if [[ $INPUT_TRUSTED_REF == none || $INPUT_TRUSTED_REF$REQUEST_BASE == auto || $path =~ ^(builtin:|/|[A-Za-z]:/) ]]; then
    arguments+=("--$kind=$path")
    return
  fi
  find_commits
  refuse_links "$path"

  local before=$scratch/base/$kind copy=$scratch/trusted/$kind/${path##*/}
  extract "$trusted" "$path" "$copy"
  if [[ $base ]]; then
    extract "$base" "$path" "$before"
    change=$(difference "$before" "$path" | tr '\0' '?')
  fi
  if [[ ${change-} ]]; then
    [[ $unapproved ]] || unapproved=$(objection)
    show_change "$kind" "$change" >>"$scratch/changes.md"
    if [[ -z $unapproved ]]; then
      arguments+=("--$kind=$path")
    elif [[ -f $copy ]]; then
      arguments+=("--$kind=$copy")
    fi
  elif [[ ! -f $copy ]]; then
    die "The $kind $path is not in commit $trusted. Check the input \`$kind\`, or set \`trusted-ref: none\`."
  elif cmp -s -- "$copy" "$path"; then
    # The same bytes, under the name that annotations can point to.
    arguments+=("--$kind=$path")
  else
    arguments+=("--$kind=$copy")
  fi
}

relative_to_here() {
  [[ $1 == "$here"/* ]] || die "Give policy and baseline as paths from the working directory."
  printf %s "${1#"$here"/}"
}

base='' trusted='' unapproved=''
