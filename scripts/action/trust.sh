# shellcheck shell=bash
# Chooses which copies of the policy, the files that it refers to, the baseline and the advisories apply, so that a
# pull request cannot approve itself. Adds to $arguments.
: "${scratch:?}" "${workspace:?}" "${here:?}" "${approver?}" "${unapproved?}"

# The base that GitHub's test merge was made from. The event's own may be older.
request_base() {
  local parents
  parents=$(git cat-file commit HEAD | sed -n -e '/^$/,$d' -e 's/^parent //p' | tr '\n' ' ')
  if [[ ${parents#* } == "$REQUEST_HEAD " ]]; then echo "${parents%% *}"; else echo "$REQUEST_BASE"; fi
}

find_commits() {
  [[ -z $trusted ]] || return 0
  [[ $here != "$workspace"/* ]] || (cd "$workspace" && refuse_links "${here#"$workspace"/}")
  require git "to read the trusted policy and baseline, and before actions/checkout runs"
  require diff "to compare files with the trusted ones"
  git_or_die "The policy and the baseline are read from git, which cannot read this folder. Run actions/checkout first, and check the input \`working-directory\`." \
    rev-parse --verify HEAD >/dev/null
  if [[ $REQUEST_BASE ]]; then
    base=$(fetch_commit "$(request_base)")
  elif [[ $QUEUE_BASE ]]; then
    base=$(fetch_commit "$QUEUE_BASE")
  fi
  if [[ $INPUT_TRUSTED_REF == auto ]]; then trusted=$base; else trusted=$(fetch_commit "$INPUT_TRUSTED_REF"); fi
}

refuse_links() {
  local path=$1
  while [[ $path != [./] ]]; do
    [[ ! -L $path ]] || die "$path is a symbolic link, which a pull request could point anywhere."
    path=$(dirname -- "$path")
  done
}

is_absolute() {
  [[ $1 =~ ^(/|[A-Za-z]:/) ]]
}

# lies_in FOLDER PATH: with links and `..` resolved. A path whose folder does not exist could lie anywhere.
lies_in() {
  local parent
  parent=$(cd -- "$(dirname -- "$2")" 2>/dev/null && pwd -P) || return 0
  [[ $parent/${2##*/}/ == "$(cd "$1" && pwd -P)"/* ]]
}

# from_here PATH: an absolute path in the workspace, from the working directory.
from_here() {
  [[ $1 == "$here"/* ]] ||
    die "Name the policy, the files that it refers to, the baseline and the advisories by paths from the working directory."
  printf %s "${1#"$here"/}"
}

is_in_repository() {
  lies_in "./$(git rev-parse --show-cdup)" "$1"
}

# find_change PATH FORM: adds what the pull request does to it to $change.
find_change() {
  local submodule found
  refuse_links "$1"
  [[ $base ]] && is_in_repository "$1" || return 0
  submodule=$(submodule_of HEAD "$1")
  [[ $submodule ]] || submodule=$(submodule_of "$base" "$1")
  found=$(changes_since "$base" "$(if [[ $submodule ]]; then echo "${submodule#* }"; else echo "$1"; fi)" "$2")
  [[ -z $found || $change == *"$found"* ]] || change+=$found$'\n'
}

# copy_untracked FOLDER: adds the files that git does not track to the folder's trusted copy, and replaces none.
copy_untracked() {
  local file
  git_or_die "git could not list the files in $1." --literal-pathspecs ls-files --others -z -- "$1" >"$scratch/untracked"
  while IFS= read -r -d '' file; do
    [[ ! -e $copies/$file ]] || continue
    mkdir -p -- "$(dirname -- "$copies/$file")"
    cp -R -- "${file%/}" "$copies/${file%/}"
  done <"$scratch/untracked"
}

# copy_trusted PATH: puts the trusted version in $copies, and notes whether the checkout's differs.
# What git does not track was put there by the workflow and not by the pull request, so it is used as it is.
copy_trusted() {
  local copy=$copies/$1 tracked='' trusted_submodule='' own_submodule=''
  if is_in_repository "$1"; then
    trusted_submodule=$(submodule_of "$trusted" "$1")
    own_submodule=$(submodule_of HEAD "$1")
    tracked=$(entries "$trusted" "$1")
    [[ $tracked ]] || tracked=$(entries HEAD "$1")
  fi
  if [[ $trusted_submodule != "$own_submodule" ]]; then
    differs=true is_copy_whole=false
  elif [[ $tracked && -z $own_submodule ]]; then
    copy_from "$trusted" "$1" "$copies"
    [[ -e $copy ]] || is_copy_whole=false
    [[ ! -d $copy || ! -d $1 ]] || copy_untracked "$1"
    [[ -z $change && ((-d $copy && -d $1) || (-f $copy && -f $1)) ]] && diff -r -q -- "$copy" "$1" >/dev/null 2>&1 ||
      differs=true
  elif [[ -e $1 && ! -e $copy ]]; then
    mkdir -p -- "$(dirname -- "$copy")"
    ln -s -- "$PWD/$1" "$copy"
  fi
}

# references FOLDER POLICY: what the policy refers to, as seen from that folder. It fails for a policy that is missing
# or invalid, and with a release of toolvet that does not have the command.
references() {
  (cd "$1" && "$TOOLVET" policy files "--policy=$2" 2>/dev/null </dev/null)
}

# protect_references POLICY
protect_references() {
  local needed shown='' path folder=$copies
  ! is_absolute "$1" || folder=.
  # Away from the checkout, a policy whose references are not known finds none of the pull request's files.
  needed=$(references "$folder" "$1") || is_absolute "$1" || differs=true
  # The files of the base's policy and of the pull request's are not used without approval, but are reviewed with it.
  if [[ $base ]] && ! is_absolute "$1"; then
    copy_from "$base" "$1" "$scratch/base$real_here"
    shown=$(references "$scratch/base$real_here" "$1" || true)$'\n'$(references . "$1" || true)
  fi
  while IFS= read -r path; do
    if is_absolute "$path"; then
      [[ $path == "$workspace"/* ]] || { [[ -e $path ]] && lies_in "$workspace" "$path"; } || continue
      path=$(from_here "$path")
    fi
    find_commits
    find_change "$path" --patch
  done < <(printf '%s\n' "$needed" "$shown" | awk 'NF && !seen[$0]++')
  while IFS= read -r path; do
    if [[ $path == "$workspace"/* ]]; then
      copy_trusted "$(from_here "$path")"
      # The policy would read the checkout's, wherever its own copy is.
      [[ $differs == false ]] || is_copy_whole=false
    elif [[ $path ]] && ! is_absolute "$path"; then
      copy_trusted "$path"
    fi
  done <<<"$needed"
}

# show_change KIND
show_change() {
  local what="the $1" verdict="Approved by \`$approver\` for commit ${REQUEST_HEAD:-$QUEUE_HEAD}, so this scan used it."
  [[ $1 != policy ]] || what="the policy, or a file that it refers to"
  [[ -z $unapproved ]] || verdict="**It is not approved, so this scan did not use it, and the job fails.** $unapproved"
  printf '\n## This pull request changes %s\n\n%s\n\n' "$what" "$verdict"
  # An export of advisories may have many thousand files, and a job summary has a limit.
  [[ $1 != advisories ]] || change=$(awk 'NR <= 20; END { if (NR > 20) print "and " NR - 20 " more files" }' <<<"${change%$'\n'}")
  "$TOOLVET" generate code-block --language diff <<<"${change%$'\n'}"
}

# choose KIND PATH: adds --KIND with the copy that applies.
choose() {
  local kind=$1 path copy change='' differs=false is_copy_whole=true
  path=$(with_slashes "$2")
  [[ $path ]] || return 0
  [[ $path != "$workspace"/* ]] || path=$(from_here "$path")
  [[ $path == / ]] || path=${path%/}
  if [[ $INPUT_TRUSTED_REF == none || $INPUT_TRUSTED_REF$REQUEST_BASE$QUEUE_BASE == auto || $path == builtin:* ]]; then
    arguments+=("--$kind=$path")
    return
  fi

  # A pull request has no say over a file outside the workspace.
  copy=$path
  if ! is_absolute "$path"; then
    copy=$copies/$path
    find_commits
    find_change "$path" "$(if [[ $kind == advisories ]]; then echo --name-status; else echo --patch; fi)"
    copy_trusted "$path"
    [[ -e $copy || $change ]] || die "The $kind $path is not in commit $trusted. Check the input \`$kind\`."
  fi
  [[ $kind != policy ]] || protect_references "$path"

  if [[ $change ]]; then
    decide_approval
    show_change "$kind" >>"$scratch/changes.md"
  fi
  # With the same content, the checkout's is used: annotations can point to its name.
  if [[ ($change && $approver) || (-z $change && $differs == false) ]]; then
    arguments+=("--$kind=$path")
  elif [[ -e $copy && $is_copy_whole == true ]]; then
    arguments+=("--$kind=$copy")
  elif [[ -z $change ]]; then
    die "The $kind needs a file or a submodule that the checkout does not have as it is in commit $trusted."
  fi
}

base='' trusted=''
real_here=$(pwd -P)
# The whole path is repeated, so that a path with `..` stays inside.
copies=$scratch/trusted$real_here
mkdir -p "$copies"
