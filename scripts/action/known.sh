# shellcheck shell=bash
# For the input `new-only`: scans the base as the checkout will be scanned, and adds --known to $arguments.
: "${scratch:?}" "${here:?}" "${workspace:?}"

# The commit that the change is made on, if the event has one.
earlier_commit() {
  if [[ $REQUEST_BASE ]]; then
    fetch_commit "$(request_base)"
  elif [[ $QUEUE_BASE ]]; then
    fetch_commit "$QUEUE_BASE"
  elif [[ ${GITHUB_EVENT_NAME-} == push && $PUSH_BASE =~ [1-9a-f] ]]; then
    fetch_commit "$PUSH_BASE"
  fi
}

# export_commit COMMIT FOLDER: with an index of its own, so that the checkout is left alone.
export_commit() (
  repository=$(git rev-parse --absolute-git-dir)
  mkdir -p -- "$2/.git"
  cd "$2" || exit
  export GIT_DIR=$repository GIT_WORK_TREE=. GIT_INDEX_FILE=$scratch/index-earlier
  git_or_die "git could not read commit $1." -c core.sparseCheckout=false read-tree "$1"
  git_or_die "git could not read commit $1." checkout-index --all --force
)

add_known() {
  local commit argument path folder earlier=(scan)
  [[ ${arguments[0]} == scan ]] || die "The input \`new-only\` needs the \`source-type\` path or config."
  require git "to read the base for the input \`new-only\`"
  git_or_die "The input \`new-only\` reads the base from git. Run actions/checkout first." rev-parse --verify HEAD >/dev/null
  commit=$(earlier_commit)
  if [[ -z $commit ]]; then
    annotate notice "This event has no base, so \`new-only\` takes no finding for known."
    return
  fi
  for argument in "${arguments[@]:1}"; do
    path=${argument#--*=}
    case $argument in
      --policy=builtin:* | --exclude=* | --fail-on=*) ;;
      --policy=* | --baseline=* | --advisories=*) is_absolute "$path" || argument=${argument%%=*}=$here/$path ;;
      # It would lead back to the checkout, and all that the change adds would be known.
      *) ! is_absolute "$path" || die "With \`new-only\`, name each \`source\` by its path from the working directory." ;;
    esac
    earlier+=("$argument")
  done
  export_commit "$commit" "$scratch/earlier"
  folder=$scratch/earlier/$(git rev-parse --show-prefix)
  mkdir -p -- "$folder"
  # The base may fail, or lack a path that the change adds. Its report still holds all that it has.
  (cd "$folder" && "$TOOLVET" "${earlier[@]}" --quiet --max-findings=0 "--report=$scratch/known.json") \
    </dev/null >/dev/null 2>&1 || true
  [[ ! -f $scratch/known.json ]] || arguments+=("--known=$scratch/known.json")
}
