# A merge request is scanned with the policy and the baseline of its base. One that changes either
# needs a maintainer to run toolvet-approve.
.toolvet:
  image: rust:1.95-bookworm
  variables:
    GIT_DEPTH: "0"
  before_script:
    - (cd / && cargo install --locked --git "$TOOLVET_REPOSITORY" --rev "$TOOLVET_COMMIT" toolvet)
    - cd "$CI_PROJECT_DIR/{folder}"
  script:
    - git worktree add --quiet --force --detach /tmp/trusted "$TRUSTED"
    - toolvet scan --policy "/tmp/trusted/{folder}toolvet-policy.yaml"
      --baseline "/tmp/trusted/{folder}toolvet-baseline.json"
      --emit "gitlab=$CI_PROJECT_DIR/code-quality.json" --emit "html=$CI_PROJECT_DIR/toolvet-report.html"
  artifacts:
    when: always
    paths: [toolvet-report.html]
    reports: { codequality: code-quality.json }

toolvet:
  extends: .toolvet
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: &protected ["{folder}toolvet-policy.yaml", "{folder}toolvet-baseline.json"]
      variables: { TRUSTED: $CI_MERGE_REQUEST_DIFF_BASE_SHA }
      allow_failure: true # it shows the drift; toolvet-approve decides
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      variables: { TRUSTED: $CI_MERGE_REQUEST_DIFF_BASE_SHA }
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables: { TRUSTED: HEAD }

toolvet-approve:
  extends: .toolvet
  environment: toolvet-approval # protect it, so that only maintainers can run this job
  variables: { TRUSTED: HEAD }
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: *protected
      when: manual
      allow_failure: false
