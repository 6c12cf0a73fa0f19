# shellcheck shell=bash
# Reads commits other than the checkout's: fetching one, comparing it, and copying files out of it.
: "${scratch:?}" "${job_token?}" "${workspace:?}"

git() {
  command git --literal-pathspecs -c core.quotePath=false "$@"
}

# git_or_die MESSAGE ARGUMENT...
git_or_die() {
  git "${@:2}" 2>"$scratch/git-errors" || die "$1" "$scratch/git-errors"
}

# In a `container:` job the workspace belongs to another user, and git refuses such a repository. Every release of git
# takes the exception from the global settings, so this step gets a file of its own for those.
trust_owner_of_checkout() {
  local root file settings=$scratch/gitconfig
  if git rev-parse --git-dir >/dev/null 2>&1; then return; fi
  root=$(pwd -P)
  until [[ -e $root/.git || -z $root ]]; do root=${root%/*}; done
  [[ $root/ == "$(cd "$workspace" && pwd -P)"/* ]] && command git --version >/dev/null 2>&1 || return 0
  for file in "${XDG_CONFIG_HOME:-${HOME-}/.config}/git/config" "${GIT_CONFIG_GLOBAL:-${HOME-}/.gitconfig}"; do
    git -C / config --file "$settings" --add include.path "$file"
  done
  git -C / config --file "$settings" --add safe.directory "$root"
  export GIT_CONFIG_GLOBAL=$settings
}

# fetch_commit REF: prints its commit. A checkout is shallow, and may have kept no credentials.
fetch_commit() {
  if [[ $1 =~ ^[0-9a-f]{40,64}$ ]] && git rev-parse --quiet --verify "$1^{commit}"; then return; fi
  local fetch=(fetch --quiet --no-tags --no-recurse-submodules) errors=$scratch/git-errors
  [[ $(git rev-parse --is-shallow-repository) == false ]] || fetch+=(--depth=1)
  export GIT_TERMINAL_PROMPT=0
  if ! git "${fetch[@]}" origin "$1" 2>"$errors" && ! with_job_token git "${fetch[@]}" origin "$1" 2>>"$errors"; then
    awk '!seen[$0]++' "$errors" >"$errors-once"
    die "The trusted commit could not be fetched. Check the input \`trusted-ref\`, and that the job has \`contents: read\`." \
      "$errors-once"
  fi
  git rev-parse --verify 'FETCH_HEAD^{commit}'
}

# with_job_token COMMAND...: the token travels in the environment, where other users' processes do not see it.
with_job_token() (
  login=$(printf 'x-access-token:%s' "$job_token" | base64 | tr -d '\n')
  count=${GIT_CONFIG_COUNT:-0}
  # The empty value drops a header that the checkout has kept. GitHub refuses a request that has two.
  for header in '' "Authorization: Basic $login"; do
    export "GIT_CONFIG_KEY_$count=http.$GITHUB_SERVER_URL/.extraheader" "GIT_CONFIG_VALUE_$count=$header"
    count=$((count + 1))
  done
  GIT_CONFIG_COUNT=$count "$@"
)

# entries COMMIT PATH [OPTION...]: mode, type, object and name of what the commit has there.
entries() {
  git_or_die "git could not look up $2 in commit $1." ls-tree "${@:3}" "$1" -- "$2"
}

# submodule_of COMMIT PATH: prints the commit and the path of the submodule that the path lies in, if any.
submodule_of() {
  local path=$2 entry
  while [[ ${path##*/} != . && ${path##*/} != .. ]]; do
    entry=$(entries "$1" "$path") || exit
    if [[ $entry == 160000* ]]; then
      entry=${entry%%$'\t'*}
      echo "${entry##* } $path"
      return
    fi
    path=$(dirname -- "$path")
  done
}

# changes_since COMMIT PATH FORM: how the checkout's commit differs from that one, or else its files from its commit.
# The options keep the checkout's .gitattributes and .gitmodules from hiding a change.
changes_since() {
  local range diff=(diff "$3" --text --no-color --no-ext-diff --no-textconv --no-renames --ignore-cr-at-eol
    --submodule=short --ignore-submodules=dirty)
  for range in "$1..HEAD" HEAD; do
    git_or_die "git could not compare $2 with commit $1." "${diff[@]}" "$range" -- "$2" >"$scratch/difference"
    [[ ! -s $scratch/difference ]] || break
  done
  tr '\0' '?' <"$scratch/difference"
}

# copy_from COMMIT PATH FOLDER: FOLDER stands for the working directory, and has room above it for paths with `..`.
copy_from() {
  local listing repository top
  listing=$(entries "$1" "$2" -r)
  [[ $'\n'$listing != *$'\n'120000* ]] || die "$2 is or holds a symbolic link in commit $1. Commit the files themselves."
  mkdir -p -- "$3/$(dirname -- "$2")"
  [[ $listing ]] || return 0
  repository=$(git rev-parse --absolute-git-dir)
  top=$(git rev-parse --show-cdup)
  (
    cd "$3" || exit
    # With an index and a work tree of its own, git sees that commit's .gitattributes and not the checkout's.
    export GIT_DIR=$repository GIT_WORK_TREE=${top:-.} GIT_INDEX_FILE=$scratch/index-$1
    failure="git could not read $2 from commit $1."
    [[ -f $GIT_INDEX_FILE ]] || git_or_die "$failure" -c core.sparseCheckout=false read-tree "$1"
    git_or_die "$failure" ls-files -z -- "$2" >"$scratch/names"
    git_or_die "$failure" checkout-index --force -z --stdin <"$scratch/names"
  )
}
