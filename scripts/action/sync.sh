# shellcheck shell=bash
# For the input `sync-check`: compares what the servers list now with their saved catalogs, in place of a scan.
: "${scratch:?}"

check_catalogs() {
  local path code=0 resume
  # The configs say what is started and where credentials go, so they must be ones that were reviewed.
  [[ -z $REQUEST_BASE$QUEUE_BASE ]] ||
    die "The input \`sync-check\` reaches the servers that the configs name, so it is for a schedule and not for a pull request."
  [[ -z $(lines "$INPUT_SERVERS")$(lines "$INPUT_SKILLS") && ${INPUT_SOURCE_TYPE:-path} == path ]] ||
    die "The input \`sync-check\` takes paths as its \`source\`. For more, use the Action again."
  arguments=(sync --check --format=markdown)
  [[ $INPUT_SYNC_CHECK != remote ]] || arguments+=(--remote-only)
  while IFS= read -r path; do arguments+=("${path/#-/./-}"); done < <(lines "$INPUT_SOURCE")
  add --exclude "$INPUT_EXCLUDE"
  add --policy "$INPUT_POLICY"
  add --timeout "$INPUT_TIMEOUT"
  add --token-env "$INPUT_TOKEN_ENV"
  add --header-env "$INPUT_HEADER_ENV"

  resume=$(new_token)
  echo "::stop-commands::$resume"
  "$TOOLVET" "${arguments[@]}" </dev/null >"$scratch/summary.md" 2>"$scratch/errors" || code=$?
  cat "$scratch/errors"
  printf '\n::%s::\n' "$resume"
  ((code <= 2)) || code=2
  [[ $code != 1 ]] || annotate error "A server lists something else than its saved catalog. The job summary shows what."
  [[ $code != 2 ]] || annotate error "Not every server could be listed. The job summary says why."
  {
    [[ -s $scratch/summary.md ]] || printf '# toolvet\n\n**Incomplete:** nothing was listed.\n'
    cat "$scratch/summary.md"
    [[ $code != 2 ]] || { echo && "$TOOLVET" generate code-block <"$scratch/errors"; }
  } >>"$GITHUB_STEP_SUMMARY"
  set_output exit-code "$code"
}
