name: toolvet
description: Scan MCP configs, catalogs, skills or a live server, and gate on a policy and a reviewed baseline
branding:
  icon: shield
  color: blue

inputs:
  source-type:
    description: "What `source` names: path (files, or folders to search), config, fixtures or url"
    default: path
  source:
    description: Paths, one a line, or one HTTPS URL. With the type `path`, the default is the whole repository
  exclude:
    description: Globs to leave out of a `path` scan, one a line
  servers:
    description: >-
      Servers to audit in place of a scan, one a line: a package, path, .mcpr file or URL, or a command with its
      arguments. Nothing else is ever run
  skills:
    description: Skills to grade in place of a scan, one folder a line; `*` is expanded. Nothing in them is run
  min-grade:
    description: "With `servers` or `skills`, the lowest grade that passes: A, B, D or F. By default D and F fail"
  allow-tools:
    description: With `servers`, the tools that may be called, one name a line
  all-tools:
    description: With `servers`, whether every tool is called. Only for local servers
    default: "false"
  working-directory:
    description: The folder that all paths start from
    default: .
  policy:
    description: A policy file, or builtin:default, builtin:strict or builtin:advisory
  baseline:
    description: The reviewed baseline to compare with
  advisories:
    description: OSV exports to check packages against, beside the bundled advisories; a zip, a JSON file or a folder a line
  fail-on:
    description: "Lowest severity that fails: low, medium, high, critical or none. Default: the policy's, or high"
  new-only:
    description: Whether to fail only on findings that the base of the pull request, merge group or push does not have
    default: "false"
  sync-check:
    description: >-
      In place of a scan, compare what the configured servers list now with their saved catalogs: true for all of
      them, or remote to start none. For a schedule, and refused on a pull request
    default: "false"
  trusted-ref:
    description: >-
      Where the policy, the files that it refers to, the baseline and the advisories are read from: auto (the base of
      a pull request or a merge group, else the checkout), none (always the checkout), or a branch, tag or commit
    default: auto
  approval-label:
    description: The label with which a maintainer approves a pull request's change to those files
    default: toolvet-approved
  server-id:
    description: For a URL, the server's id in reports. Default is its host name
  timeout:
    description: For a URL, the time limit of the whole inspection
    default: 15s
  token-env:
    description: For a URL, the name of the environment variable that holds a bearer token. With `sync-check`, ID=VARIABLE, one a line
  header-env:
    description: For a URL, headers as Name=VARIABLE, one a line. With `sync-check`, ID=Name=VARIABLE
  report:
    description: Where to write the JSON report; empty for none
    default: toolvet-report.json
  sarif:
    description: Where to write the SARIF report; empty for none
    default: toolvet.sarif
  html:
    description: Where to write the HTML report; empty for none
    default: toolvet-report.html
  upload-sarif:
    description: >-
      Whether to send the SARIF report to code scanning, which needs `security-events: write`, and in a private
      repository `actions: read`
    default: "true"
  sarif-category:
    description: Tells apart the alerts of several scans of one repository. If a job repeats one, a number is added
    default: toolvet
  version:
    description: The release to run, or `source` to build this Action's checkout. Default is this Action's own version
  sha256:
    description: The SHA-256 that the release archive must have. Default is the one in the release's SHA256SUMS
  release-url:
    description: A mirror that serves vVERSION/FILE. Default is the releases of this Action's repository
  release-token:
    description: A token that can read this Action's repository, if that is private. It is never sent to a mirror
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 passed, 1 findings or an unapproved change to policy or baseline, 2 could not do the job
    value: ${{ steps.scan.outputs.exit-code || '2' }}
  report:
    description: The path of the JSON report, if it was written
    value: ${{ steps.scan.outputs.report }}
  sarif:
    description: The path of the SARIF report, if it was written
    value: ${{ steps.scan.outputs.sarif }}
  html:
    description: The path of the HTML report, if it was written
    value: ${{ steps.scan.outputs.html }}

runs:
  using: composite
  steps:
    - name: Install toolvet
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/install"
      env:
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_RELEASE_URL: ${{ inputs.release-url }}
        INPUT_RELEASE_TOKEN: ${{ inputs.release-token }}
        ACTION_REPOSITORY: ${{ github.action_repository }}

    - name: Scan
      id: scan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/scan"
      env:
        TOOLVET: ${{ steps.install.outputs.program }}
        INPUT_SOURCE_TYPE: ${{ inputs.source-type }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_SERVERS: ${{ inputs.servers }}
        INPUT_SKILLS: ${{ inputs.skills }}
        INPUT_MIN_GRADE: ${{ inputs.min-grade }}
        INPUT_ALLOW_TOOLS: ${{ inputs.allow-tools }}
        INPUT_ALL_TOOLS: ${{ inputs.all-tools }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ADVISORIES: ${{ inputs.advisories }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_NEW_ONLY: ${{ inputs.new-only }}
        INPUT_SYNC_CHECK: ${{ inputs.sync-check }}
        INPUT_TRUSTED_REF: ${{ inputs.trusted-ref }}
        INPUT_APPROVAL_LABEL: ${{ inputs.approval-label }}
        INPUT_SERVER_ID: ${{ inputs.server-id }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
        INPUT_TOKEN_ENV: ${{ inputs.token-env }}
        INPUT_HEADER_ENV: ${{ inputs.header-env }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        INPUT_SARIF_CATEGORY: ${{ inputs.sarif-category }}
        REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        REQUEST_AUTHOR: ${{ github.event.pull_request.user.login }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        QUEUE_HEAD: ${{ github.event.merge_group.head_sha }}
        QUEUE_REF: ${{ github.event.merge_group.head_ref }}
        PUSH_BASE: ${{ github.event.before }}
        EVENT_ACTION: ${{ github.event.action }}
        EVENT_LABEL: ${{ github.event.label.name }}
        EVENT_SENDER: ${{ github.event.sender.login }}
        JOB_TOKEN: ${{ github.token }}

    # A repository without code scanning still gets its verdict.
    - name: Upload to code scanning
      id: upload
      if: steps.scan.outputs.upload == 'true'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@cdf488f595d80d6e07e03d4674febd5ab45fa938 # v4.37.9
      with:
        sarif_file: ${{ steps.scan.outputs.sarif }}
        category: ${{ steps.scan.outputs.category }}
        checkout_path: ${{ steps.scan.outputs.checkout }}

    - name: Verdict
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/verdict"
      env:
        EXIT_CODE: ${{ steps.scan.outputs.exit-code }}
        UPLOAD_OUTCOME: ${{ steps.upload.outcome }}
        JOB_TOKEN: ${{ github.token }}
