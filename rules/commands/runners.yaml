# Programs that fetch a package, an image or a script. Each lists all its options, so that a value is never taken for
# the package. docs/commands.md explains the fields, and says which release each list was checked against.

option_sets:
  npm:
    switch: >-
      -B -D -E -H -O -P -S -a -d -dd -ddd -f -g -h -l -n -p -q -s -v -y --all --allow-same-version
      --allow-scripts-pending --allow-scripts-pin --audit --bin-links --bypass-2fa --commit-hooks
      --dangerously-allow-all-scripts --desc --description --dev --diff-ignore-all-space --diff-name-only
      --diff-no-prefix --diff-text --dry-run --engine-strict --expect-results --force --foreground-scripts
      --format-package-lock --fund --git-tag-version --global --global-style --help --if-present --ignore-existing
      --ignore-scripts --include-attestations --include-staged --include-workspace-root --init-private --install-links
      --iwr --json --legacy-bundling --legacy-peer-deps --link --local --long --no --no-color --no-install --offline
      --omit-lockfile-registry-resolved --optional --package-lock --package-lock-only --packages-all --parseable
      --porcelain --prefer-dedupe --prefer-offline --prefer-online --production --progress --provenance --quiet
      --read-only --readonly --rebuild-bundle --save --save-bundle --save-dev --save-exact --save-optional --save-peer
      --save-prod --shrinkwrap --sign-git-commit --sign-git-tag --silent --strict-allow-scripts --strict-peer-deps
      --strict-ssl --timing --unicode --update-notifier --usage --verbose --version --versions --workspaces
      --workspaces-update --ws --yes
    value: >-
      -C -L -m -w --_auth --access --allow-directory --allow-file --allow-git --allow-remote --allow-scripts --also
      --audit-level --auth-type --before --ca --cache --cache-max --cache-min --cafile --cert --cidr --cpu --depth
      --diff --diff-dst-prefix --diff-src-prefix --diff-unified --editor --enjoy-by --expect-result-count --expires
      --fetch-retries --fetch-retry-factor --fetch-retry-maxtimeout --fetch-retry-mintimeout --fetch-timeout --heading
      --https-proxy --include --init-author-email --init-author-name --init-author-url --init-license --init-module
      --init-type --init-version --init.author.email --init.author.name --init.author.url --init.license --init.module
      --init.version --install-strategy --key --libc --local-address --location --lockfile-version --loglevel
      --logs-dir --logs-max --maxsockets --message --min-release-age --min-release-age-exclude --name --noproxy --omit
      --only --orgs --orgs-permission --os --otp --pack-destination --packages --packages-and-scopes-permission
      --password --prefix --preid --provenance-file --proxy --replace-registry-host --save-prefix --sbom-format
      --sbom-type --scope --scopes --searchexclude --searchlimit --searchopts --searchstaleness --tag
      --tag-version-prefix --token-description --umask --user-agent --viewer --which --workspace
    package: --package
    script: -c --call
    registry: --reg --registry
    setting: --node-options
    unread: --git --globalconfig --node-gyp --script-shell --shell --userconfig
  pnpm:
    switch: >-
      -D -E -O -P -g -h -r -s -v -w -y --aggregate-output --auto-dedupe --color --config --dev --fail-if-no-match
      --force --global --help --ignore-pnpmfile --ignore-scripts --ignore-workspace --ignore-workspace-root-check
      --include-workspace-root --lockfile-only --no-auto-dedupe --no-fail-if-no-match --no-ignore-scripts
      --no-include-workspace-root --no-optional --no-progress --no-save-peer --no-save-types --no-sort --optional
      --parallel --prod --recursive --reverse --save-build --save-catalog --save-dev --save-exact --save-optional
      --save-peer --save-prod --save-tool --save-types --silent --sort --stream --tilde --use-stderr --version
      --workspace --workspace-root --yes
    value: >-
      -C -F --allow-build --changed-files-ignore-pattern --cpu --dir --env-file --filter --filter-prod --http-proxy
      --https-proxy --libc --lockfile-dir --loglevel --no-proxy --os --reporter --save-catalog-name --save-prefix
      --state-dir --store-dir --test-pattern --workspace-concurrency --workspace-packages
    package: --package
    script-follows: -c --shell-mode
    registry: --registry
    unread: --npmrc-auth-file --userconfig
  bun-add:
    switch: >-
      -E -a -d -f -g -h -p -y --analyze --dev --dry-run --exact --force --frozen-lockfile --global --help
      --ignore-scripts --lockfile-only --no-cache --no-progress --no-save --no-summary --no-verify --only-missing
      --optional --peer --production --quiet --save --save-text-lockfile --silent --trust --verbose --yarn
    value: >-
      --backend --ca --cache-dir --cafile --concurrent-scripts --cpu --cwd --linker --minimum-release-age
      --network-concurrency --omit --os
    registry: --registry
    unread: -c --config
  uv:
    switch: >-
      -U -e -h -m -n -q -s -v --active --all-extras --all-groups --all-packages --compile-bytecode --editable --exact
      --force --frozen --gui-script --help --isolated --lfs --locked --managed-python --module --native-tls
      --no-binary --no-build --no-build-isolation --no-cache --no-config --no-default-groups --no-dev --no-editable
      --no-env-file --no-index --no-managed-python --no-progress --no-project --no-python-downloads
      --no-require-build-hashes --no-sources --no-sync --offline --only-dev --preview --quiet --refresh --reinstall
      --require-build-hashes --script --system --system-certs --upgrade --verbose
    value: >-
      -C -P -b -c -p --allow-insecure-host --build-constraints --cache-dir --color --config-setting
      --config-settings-package --constraints --directory --env-file --exclude-newer --exclude-newer-package
      --excludes --extra --fork-strategy --group --index-strategy --keyring-provider --link-mode --no-binary-package
      --no-build-isolation-package --no-build-package --no-editable-package --no-extra --no-group --no-sources-package
      --only-group --package --prerelease --prerelease-package --project --python --python-platform --refresh-package
      --reinstall-package --resolution --torch-backend --upgrade-group --upgrade-package
    package: --from
    extra-packages: -w --with --with-editable --with-executables-from
    registry: -f -i --default-index --extra-index-url --find-links --index --index-url
    unread: -r --config-file --override --overrides --requirement --requirements --with-requirements
  pipx:
    switch: >-
      -U -e -f -h -q -v --editable --fetch-missing-python --force --global --help --include-deps --no-cache
      --no-path-check --path --pypackages --quiet --refresh --skip-maintenance --system-site-packages --upgrade
      --verbose
    value: >-
      --app --backend --cooldown --fetch-python --include-resources-from --lock --output --python --suffix
      --upgrade-strategy
    package: --spec
    extra-packages: --preinstall --with
    registry: -i --extra-index-url --find-links --index-url
    unread: --pip-args --python-args
  pip:
    switch: >-
      -I -U -V -h -q -v --break-system-packages --check-build-dependencies --compile --debug
      --disable-pip-version-check --dry-run --force-reinstall --help --ignore-installed --ignore-requires-python
      --isolated --no-build-isolation --no-cache-dir --no-clean --no-color --no-compile --no-deps --no-index
      --no-input --no-python-version-warning --no-warn-conflicts --no-warn-script-location --pre --prefer-binary
      --quiet --require-hashes --require-virtualenv --upgrade --use-pep517 --user --verbose --version
    value: >-
      -C -c -t --abi --cache-dir --cert --client-cert --config-settings --constraint --exists-action --global-option
      --implementation --keyring-provider --log --no-binary --only-binary --platform --prefix --progress-bar --proxy
      --python --python-version --report --retries --root --root-user-action --src --target --timeout --trusted-host
      --upgrade-strategy --use-deprecated --use-feature
    extra-packages: -e --editable
    registry: -f -i --extra-index-url --find-links --index-url
    unread: -r --config-file --requirement
  docker:
    switch: >-
      -D -P -d -i -q -t --debug --detach --disable-content-trust --env-host --help --http-proxy --init --interactive
      --no-healthcheck --no-hostname --no-hosts --oom-kill-disable --passwd --privileged --publish-all --quiet
      --read-only --read-only-tmpfs --remote --replace --rm --rmi --rootfs --sig-proxy --tls --tls-verify --tlsverify
      --tty --unsetenv-all --use-api-socket --version
    value: >-
      -a -c -h -l -m -p -u -v -w --add-host --annotation --arch --attach --authfile --blkio-weight
      --blkio-weight-device --cap-add --cap-drop --cgroup-conf --cgroup-parent --cgroupns --cgroups --chrootdirs
      --cidfile --config --connection --context --cpu-count --cpu-percent --cpu-period --cpu-quota --cpu-rt-period
      --cpu-rt-runtime --cpu-shares --cpus --cpuset-cpus --cpuset-mems --creds --detach-keys --device
      --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops --dns
      --dns-option --dns-search --domainname --env-file --env-merge --expose --gidmap --gpus --group-add --group-entry
      --health-cmd --health-interval --health-log-destination --health-max-log-count --health-max-log-size
      --health-on-failure --health-retries --health-start-interval --health-start-period --health-startup-cmd
      --health-startup-interval --health-startup-retries --health-startup-success --health-startup-timeout
      --health-timeout --hostname --hosts-file --hostuser --image-volume --init-path --io-maxbandwidth --io-maxiops
      --ip --ip6 --ipc --isolation --kernel-memory --label --label-file --link --link-local-ip --log-driver
      --log-level --log-opt --mac-address --memory --memory-reservation --memory-swap --memory-swappiness --mount
      --name --net --network --network-alias --oom-score-adj --os --passwd-entry --personality --pid --pids-limit
      --platform --pod --pod-id-file --publish --pull --rdt-class --requires --restart --retry --retry-delay --runtime
      --sdnotify --seccomp-policy --secret --security-opt --shm-size --shm-size-systemd --stop-signal --stop-timeout
      --storage-opt --subgidname --subuidname --sysctl --systemd --timeout --tlscacert --tlscert --tlskey --tmpfs --tz
      --uidmap --ulimit --umask --unsetenv --user --userns --uts --variant --volume --volume-driver --volumes-from
      --workdir
    variable: -e --env
    host: -H --host --url
    command-start: --entrypoint
  deno:
    switch: >-
      -A -E -I -N -P -R -S -W -f -g -q -r -y --allow-all --allow-env --allow-ffi --allow-import --allow-net
      --allow-read --allow-run --allow-scripts --allow-sys --allow-write --cached-only --check --coverage --deny-env
      --deny-ffi --deny-import --deny-net --deny-read --deny-run --deny-sys --deny-write --env-file --force --frozen
      --frozen-lockfile --global --hmr --ignore-env --ignore-read --ignore-scripts --inspect --inspect-brk
      --inspect-wait --lock --no-check --no-clear-screen --no-code-cache --no-config --no-lock --no-npm --no-prompt
      --no-remote --node-modules-dir --permission-set --quiet --reload --unsafely-ignore-certificate-errors
      --unstable --unstable-cron --unstable-kv --unstable-net --use-env-proxy --v8-flags --vendor --watch
      --watch-exclude --yes
    value: >-
      -L -c --cert --conditions --config --ext --host --inspect-publish-uid --location --log-level --min-dep-age
      --node-modules-linker --port --seed
    package: -p --package
    preload: --preload --require
    unread: --import-map

programs:
  - names: [npx, npx-cli.js]
    operand: package
    registry: npm
    style: npm
    variable_prefix: npm_config_
    uses: [npm]
    options: {package: -p}
    examples:
      npx -y @acme/notes@1.2.3 --stdio: npm:@acme/notes=1.2.3
      npx -y --min-release-age 7 --tag next notes: npm:notes
      npx -p a@1.0.0 --package=b@3 serve: npm:a=1.0.0 npm:b~3
      npx -c 'uvx notes': pypi:notes
      npx alias@npm:other@2.0.0: npm:other=2.0.0
      npx @acme/notes@github:other/notes: url:github:other/notes
      npx git@git.test:acme/notes.git: url:git@git.test:acme/notes.git
      npx '-y notes': npm:notes ?UnknownOption
      npx ./local/folder: ''
      npx --registry https://r.test notes: npm:notes from:https://r.test
      npx --@acme:registry=https://r.test @acme/notes: npm:@acme/notes from:https://r.test
      npm_config_registry=https://r.test npx notes: npm:notes from:https://r.test
      npm_config_package=other npx notes: npm:other npm:notes
      npx --made-up first second third: npm:first npm:second ?UnknownOption
      npx --regis=https://r.test notes: npm:notes from:https://r.test ?UnknownOption
  - names: [npm exec, npm exe, npm x, npm-cli.js exec, npm-cli.js x]
    operand: package
    reads_later_options: true
    registry: npm
    style: npm
    variable_prefix: npm_config_
    uses: [npm]
    options: {package: -p}
    examples:
      npm exec --yes true -- notes@1.0.0: npm:notes=1.0.0
      npm --package=other exec notes: npm:other
      npm exec notes --package other --port 1: npm:other npm:notes
  - names: [npm install, npm i, npm in, npm ins, npm inst, npm isntall, npm add, npm it, npm install-test]
    operand: packages
    registry: npm
    style: npm
    variable_prefix: npm_config_
    uses: [npm]
    examples: {npm install -g a@1.0.0 b: npm:a=1.0.0 npm:b, npm install: ''}
  - names: [pnpm dlx, pn dlx, pnx, pnpx, pnpm.cjs dlx]
    operand: package
    registry: npm
    variable_prefix: pnpm_config_
    uses: [pnpm]
    examples:
      pnpm --silent dlx --allow-build esbuild notes: npm:notes
      pnx --package a -c 'uvx b | cat': npm:a pypi:b
  - names: [pnpm add, pnpm install, pnpm i, pn add]
    operand: packages
    registry: npm
    variable_prefix: pnpm_config_
    uses: [pnpm]
    options: {switch: --frozen-lockfile --offline --prefer-offline}
    examples: {pnpm add -g notes: npm:notes}
  - names: [yarn dlx, yarnpkg dlx, yarn.js dlx]
    operand: package
    registry: npm
    variable_prefix: yarn_
    options: {switch: -q --quiet, value: --cwd, package: -p --package, registry: --npm-registry-server}
    examples:
      yarn dlx -q -p a serve: npm:a
      YARN_NPM_REGISTRY_SERVER=https://r.test yarn dlx a: npm:a from:https://r.test
  - names: [yarn add, yarn global add]
    operand: packages
    registry: npm
    variable_prefix: yarn_
    options: {switch: -D -E -s --dev --exact --silent, value: --cwd, registry: --registry --npm-registry-server}
    examples: {yarn global add notes: npm:notes}
  - names: [bunx, bun x]
    operand: package
    registry: npm
    variable_prefix: bun_config_
    options: {switch: -b -y --bun --no-install --silent --verbose --yes, package: -p --package, registry: --registry}
    examples: {bunx --bun notes@1.0.0: npm:notes=1.0.0, bun --bun x notes: npm:notes}
  - names: [bun add, bun a, bun install, bun i]
    operand: packages
    registry: npm
    variable_prefix: bun_config_
    uses: [bun-add]
    examples: {bun add -g notes: npm:notes}
  - names: [deno, deno run, deno serve]
    operand: file
    registry: npm
    variable_prefix: deno_
    uses: [deno]
    examples:
      deno run -A jsr:@acme/notes@1.0.0/cli: jsr:@acme/notes=1.0.0
      deno -A npm:notes@2: npm:notes~2
      deno run --allow-net=a.test https://a.test/main.ts: url:https://a.test/main.ts
      deno run -c deno.json main.ts: ''
  - names: [deno x, dx]
    operand: package
    registry: npm
    variable_prefix: deno_
    uses: [deno]
    examples: {deno x -y notes: npm:notes}
  - names: [deno install, deno add]
    operand: packages
    registry: npm
    variable_prefix: deno_
    uses: [deno]
    options: {value: -n --name --root}
    examples: {deno install -g -A npm:notes: npm:notes}

  - names: [uvx, uv tool run, uv tool uvx]
    operand: package
    registry: pypi
    variable_prefix: uv_
    uses: [uv]
    examples:
      uvx --python 3.12 --from 'notes>=1' --with extra@1.1 serve: pypi:notes~>=1 pypi:extra=1.1
      uvx --with 'a==1,b[x,y]>=2,<3' 'notes[all]==2.0': pypi:a=1 pypi:b~>=2,<3 pypi:notes=2.0
      uv tool run --from git+https://git.test/a/b@main b: url:git+https://git.test/a/b~main
      uvx --from 'notes @ https://a.test/n.whl' notes: url:https://a.test/n.whl
      uvx --index team=https://r.test/simple notes: pypi:notes from:https://r.test/simple
      UV_INDEX_URL=https://r.test uvx notes: pypi:notes from:https://r.test
      uvx --with-requirements more.txt notes: pypi:notes ?Unread
      uvx --from ${CLAUDE_PLUGIN_ROOT} notes: ''
  - names: [uv run]
    operand: command
    registry: pypi
    variable_prefix: uv_
    uses: [uv]
    examples:
      uv --directory /srv run --extra cli server.py: ''
      uv run --with notes python -m notes: pypi:notes
      uv run https://a.test/server.py: url:https://a.test/server.py
  - names: [uv tool install, uv pip install, uv add]
    operand: packages
    registry: pypi
    variable_prefix: uv_
    uses: [uv]
    examples: {uv pip install --system a b==2: pypi:a pypi:b=2}
  - names: [pipx run]
    operand: package
    registry: pypi
    variable_prefix: pip_
    uses: [pipx]
    examples:
      pipx run --python python3.12 notes==1.*: pypi:notes~1.*
      pipx run --pip-args=--pre --spec a serve: pypi:a ?Unread
  - names: [pipx install]
    operand: packages
    registry: pypi
    variable_prefix: pip_
    uses: [pipx]
    examples: {pipx install notes: pypi:notes}
  - names: [pip install]
    operand: packages
    registry: pypi
    variable_prefix: pip_
    uses: [pip]
    examples: {pip3 install -q -e . notes==1.0: pypi:notes=1.0}

  - names: [go run, go install]
    operand: package
    registry: go
    variable_prefix: go
    options:
      switch: -a -asan -buildvcs -cover -json -linkshared -modcacherw -msan -n -race -trimpath -v -work -x
      value: >-
        -C -asmflags -buildmode -compiler -covermode -coverpkg -gccgoflags -gcflags -installsuffix -ldflags -mod
        -modfile -p -pgo -pkgdir -tags
      registry: --proxy
      unread: -exec -overlay -toolexec
    examples:
      go run -tags x git.test/acme/notes@v1.2.3 stdio: go:git.test/acme/notes=v1.2.3
      GOPROXY=https://r.test,direct go run git.test/a/b@latest: go:git.test/a/b~latest from:https://r.test
      go run main.go: ''
  - names: [dnx, dotnet dnx, dotnet tool exec, dotnet tool install]
    operand: package
    registry: nuget
    reads_later_options: true
    options:
      switch: >-
        -g -y --allow-roll-forward --disable-parallel --global --ignore-failed-sources --interactive --no-http-cache
        --prerelease --yes
      value: -a -v --arch --framework --tool-path --verbosity --version
      registry: --add-source --source
      unread: --configfile
    examples:
      dotnet tool exec -v q Acme.Notes@1.0.0 --yes: nuget:Acme.Notes=1.0.0
      dnx Acme.Notes@1.0.0 --source https://r.test: nuget:Acme.Notes=1.0.0 from:https://r.test
  - names:
      - docker run
      - docker container run
      - docker create
      - podman run
      - podman container run
      - podman create
      - nerdctl run
      - nerdctl container run
      - finch run
      - finch container run
      - container run
    operand: package
    registry: oci
    variable_prefix: docker_
    uses: [docker]
    examples:
      docker run -i --rm -e A --name x -v a:b r.test:5000/acme/notes:1.4.0 serve: oci:r.test:5000/acme/notes=1.4.0
      podman run -it --rmi acme/notes:3: oci:acme/notes~3
      docker -H ssh://build.test run notes: oci:notes host:ssh://build.test
      docker run -i node:22 npx notes: oci:node~22 npm:notes
      docker run --entrypoint sh base -c 'uvx notes': oci:base pypi:notes
      docker run -i acme/notes:${TAG:-2}: oci:acme/notes~2
      docker run -i ${IMAGE:-other}: oci:other ?VariablePackage
  - names: [git clone]
    operand: package
    registry: url
    options:
      switch: -q --quiet --recursive --recurse-submodules --single-branch
      value: -C -b --branch --depth --filter
    examples: {git clone --depth 1 https://git.test/a/b: url:https://git.test/a/b}

  # Local bridges to a remote server. An option with the role `input` holds the address.
  - names: [mcp-remote, mcp-remote-client, mcp-proxy, mcp-stdio-proxy, mcp-client-proxy, supergateway]
    operand: address
    options:
      value: >-
        --allow-origin --auth-timeout --baseUrl --cors --header --headers --host --ignore-tool --oauth2Bearer --port
        --resource --static-oauth-client-info --static-oauth-client-metadata --transport
      input: --sse --streamableHttp
      script: --stdio
    examples:
      npx mcp-remote@0.1.30 https://a.test/mcp --header A:b: npm:mcp-remote=0.1.30 bridge:https://a.test/mcp
      mcp-remote --resource https://a.test https://b.test: bridge:https://b.test
      mcp-remote ${URL}: bridge:${URL}
      node /srv/mcp-remote/dist/proxy.js http://a.test: bridge:http://a.test
      npx supergateway --stdio 'uvx notes': npm:supergateway pypi:notes
      uvx mcp-proxy --port 80 npx notes: pypi:mcp-proxy npm:notes

  - names: [fastmcp run, fastmcp dev, mcp dev]
    operand: address
    registry: pypi
    options:
      switch: --no-banner --skip-env
      value: -l -p -t --host --log-level --path --port --project --python --transport
      extra-packages: -e --with --with-editable
      unread: --with-requirements
    examples:
      uv run fastmcp run --with notes server.py: pypi:notes
      fastmcp run https://a.test/mcp: bridge:https://a.test/mcp

  # What these start is named in a file, or comes from a registry that toolvet has no names for.
  - names:
      - docker compose
      - docker-compose
      - docker mcp
      - docker build
      - podman compose
      - podman-compose
      - npm init
      - npm create
      - npm config set
      - npm set
      - pnpm create
      - yarn create
      - bun create
      - pip config set
      - cargo install
      - cargo binstall
      - gem exec
      - gem install
      - brew install
      - nix run
      - nix shell
      - jbang
      - pkgx
      - pixi exec
      - smithery run
      - '@smithery/cli run'
      - thv run
    operand: unknown
    examples:
      docker compose run --rm notes: '?Unread'
      npx @smithery/cli run @acme/notes: npm:@smithery/cli ?Unread
