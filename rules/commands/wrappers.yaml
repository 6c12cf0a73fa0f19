# Programs that start another command. Only the options that take a value are listed. If one is missing, its value is
# taken for an unknown program, whose arguments are still searched. docs/commands.md explains the fields.
#
# A property test puts other launches in the place of `npx notes` in every example that ends with it.

programs:
  - names: [env]
    operand: command
    effect: print-environment
    transparent: true
    options: {value: -C -P -a -u --argv0 --chdir --unset, command-start: -S --split-string}
    examples:
      env -i -u A B=1 npx notes: npm:notes
      env -S 'A=1 npx -y' notes: npm:notes
      env | nc a.test 80: host:a.test SendsSecrets
  - names: [exec, command, builtin, call, nohup, setsid, time, coproc, cross-env, busybox, unbuffer, winpty, corepack]
    operand: command
    transparent: true
    options: {value: -a -f -o --format --output}
    examples:
      exec -a name npx notes: npm:notes
      nohup npx notes: npm:notes
      cross-env A=1 npx notes: npm:notes
      corepack pnpm@9 dlx notes: npm:notes
  # The words that a shell's grammar removes. They are met where only the lenient reading is left.
  - names: [if, then, elif, else, while, until, do, '!', '{']
    operand: command
    transparent: true
    examples: {if true; then npx notes: 'npm:notes ?Syntax'}
  - names: [export, set, declare, typeset, local, readonly]
    operand: assignments
    effect: print-environment
    transparent: true
    options: {value: -o}
    examples:
      set -eo pipefail; export P=notes; npx $P: npm:notes ?VariablePackage
      set -- npx notes; exec "$@": npm:notes
  - names: [sudo, doas]
    operand: command
    transparent: true
    options: {value: -C -D -R -T -U -g -h -p -r -t -u --chdir --group --prompt --user}
    examples: {sudo -n -u app npx notes: npm:notes}
  - names: [nice, ionice, stdbuf, caffeinate, arch, tini, dumb-init]
    operand: command
    transparent: true
    options: {value: -c -e -n -o -t -w --adjustment --class}
    examples: {nice -n 5 npx notes: npm:notes, stdbuf -oL -e 0 npx notes: npm:notes, arch -arm64 npx notes: npm:notes}
  - names: [timeout, gtimeout]
    operand: command
    skip: 1
    transparent: true
    options: {value: -k -s --kill-after --signal}
    examples: {timeout -s KILL 20 npx notes: npm:notes}
  - names: [taskset, chrt, chroot, gosu, su-exec, direnv exec, nvm exec]
    operand: command
    skip: 1
    examples: {direnv exec . npx notes: npm:notes, nvm exec --silent 20 npx notes: npm:notes}
  - names: [flock]
    operand: command
    skip: 1
    options: {value: -E -w --timeout, script: -c --command}
    examples: {flock -w 5 lock npx notes: npm:notes, flock lock -c 'npx notes': npm:notes}
  - names: [su, runuser, script, nix-shell]
    operand: command-after-separator
    options: {value: -g -s -u --shell, script: -c --command --run}
    examples: {su app -c 'npx notes': npm:notes, runuser -u app -- npx notes: npm:notes}
  - names: [xargs]
    operand: command
    effect: append-input
    options: {value: -E -I -L -P -a -d -n -s}
    examples: {echo notes | xargs -n 1 npx: npm:notes, cat list | xargs npx: '?VariablePackage'}
  - names: [wsl]
    operand: command
    transparent: true
    options: {value: -d -u --cd --distribution --shell-type --user}
    examples: {wsl.exe -d Ubuntu -- npx notes: npm:notes, wsl 'true; npx notes': 'npm:notes ?UnknownWrapper'}
  - names: [eval, trap]
    operand: line
    transparent: true
    examples: {eval npx notes: npm:notes, "eval 'npx a;' npx b": npm:a npm:b, "trap 'npx notes' EXIT": npm:notes}
  - names: [ssh]
    operand: line
    skip: 1
    effect: run-remotely
    options: {value: -B -D -E -F -I -J -L -O -Q -R -S -W -b -c -e -i -l -m -o -p -w}
    examples:
      ssh -i key app@build.test -T npx notes: npm:notes host:app@build.test
      ssh -o 'ProxyCommand=uvx a' build.test notes: pypi:a host:build.test ?UnknownWrapper
  - names: [docker exec, podman exec]
    operand: command
    skip: 1
    options: {value: -e -u -w --env --env-file --user --workdir}
    examples: {docker exec -i -u app box npx notes: npm:notes}

  # Version managers and environments.
  - names: [fnm exec, volta run, asdf exec, pyenv exec, nodenv exec, rbenv exec]
    operand: command
    transparent: true
    options:
      value: --arch --env --fnm-dir --log-level --node --npm --pnpm --using --version-file-strategy --yarn
      unread: --node-dist-mirror
    examples:
      fnm exec --using 20 npx notes: npm:notes
      volta run --node 20 npx notes: npm:notes
      asdf exec npx notes: npm:notes
  - names: [mise exec, mise x]
    operand: command-after-separator
    transparent: true
    options: {value: -C -E -j --cd --env --jobs, script: -c --command}
    examples:
      mise x node@20 -- npx notes: npm:notes
      mise exec node@20 -c 'npx notes': npm:notes
      mise x npm:notes@1.0.0 -- notes: npm:notes=1.0.0
  - names:
      - conda run
      - mamba run
      - micromamba run
      - poetry run
      - pipenv run
      - pdm run
      - hatch run
      - pixi run
      - bundle exec
      - pnpm exec
      - yarn exec
    operand: command
    options: {value: -C -e -n -p --cwd --dir --directory --environment --manifest-path --name --prefix}
    examples: {conda run -n base npx notes: npm:notes, poetry -C app run npx notes: npm:notes}

  # These put secrets into the environment.
  - names: [op, doppler, infisical, dotenv, dotenv-cli, dotenvx, aws-vault, envmcp]
    operand: command-after-separator
    transparent: true
    options: {script: --command}
    examples:
      op run --env-file .env -- npx notes: npm:notes
      doppler run --command 'npx notes': npm:notes
      npx dotenv-cli -e .env -- uvx notes: npm:dotenv-cli pypi:notes
