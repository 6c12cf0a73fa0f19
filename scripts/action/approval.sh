# shellcheck shell=bash
# Decides whether a maintainer has approved a pull request's change to the files that the gate rests on.
: "${scratch:?}"

# Sets $approver, or else $unapproved to the reason why there is none.
decide_approval() {
  [[ -z $approver$unapproved ]] || return 0
  label="the label \`$INPUT_APPROVAL_LABEL\`"
  if [[ $QUEUE_BASE ]]; then
    decide_in_queue
  elif [[ $EVENT_ACTION == labeled && $EVENT_LABEL == "$INPUT_APPROVAL_LABEL" ]]; then
    # Only the run that the label starts is approved, so a later push voids it though the label stays.
    decide_for "$EVENT_SENDER" "$REQUEST_AUTHOR"
  else
    unapproved="A maintainer approves it by adding $label, or removing it and adding it again after a push."
  fi
}

# decide_for LABELLER AUTHOR
decide_for() {
  local permission='"permission": ?"(admin|write)"'
  if ! ask_github "repos/$GITHUB_REPOSITORY/collaborators/$1/permission" "$scratch/answer"; then
    unapproved="GitHub did not say whether the person who added $label may approve ($(refusal "$scratch/answer")). Run the job again."
  elif [[ ! $(<"$scratch/answer") =~ $permission ]]; then
    unapproved="Only someone with write access approves by adding $label."
  elif [[ $1 == "$2" && ${BASH_REMATCH[1]} != admin ]]; then
    unapproved="Someone other than its author must add $label."
  else
    approver=$1
  fi
}

# A merge queue's event has no labels, so they are looked up. That the label came after the last push is what the
# pull request's own run has checked, which the queue requires to have passed.
decide_in_queue() {
  local branch='/pr-([0-9]+)-[0-9a-f]+$' number author labeller='' page=0 count=100 answer=$scratch/answer
  [[ $QUEUE_REF =~ $branch ]] || die "The merge queue's branch does not name a pull request."
  number=${BASH_REMATCH[1]}
  require jq "to read a pull request's labels in a merge queue"
  ask_about_request "pulls/$number" || return 0
  author=$(jq --raw-output '.user.login // ""' "$answer" | tr -d '\r')
  while ((count == 100)); do
    page=$((page + 1))
    ask_about_request "issues/$number/events?per_page=100&page=$page" || return 0
    count=$(jq length "$answer" | tr -d '\r')
    labeller=$(jq --raw-output --arg name "$INPUT_APPROVAL_LABEL" --arg earlier "$labeller" '
      reduce (.[] | select(.label.name == $name)) as $event
        ($earlier; if $event.event == "labeled" then $event.actor.login // "" else "" end)' "$answer" | tr -d '\r')
  done
  if [[ $labeller ]]; then
    decide_for "$labeller" "$author"
  else
    unapproved="A maintainer approves it by adding $label to pull request $number, which can then join the queue again."
  fi
}

# ask_about_request PATH
ask_about_request() {
  if ask_github "repos/$GITHUB_REPOSITORY/$1" "$scratch/answer"; then return; fi
  unapproved="GitHub did not say whether it has $label ($(refusal "$scratch/answer")). In a merge queue the job needs \`pull-requests: read\`."
  return 1
}

approver='' unapproved=''
