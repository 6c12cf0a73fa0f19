#!/usr/bin/env node
// Starts the binary of this platform's package, which npm has installed as an optional dependency.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const platform = `${process.platform}-${process.arch}`;
const isWindows = process.platform === "win32";

function fail(cause) {
  console.error(`error: ${cause}`);
  process.exit(2);
}

function binary() {
  const name = `@toolvet/${platform}`;
  if (!(name in require("./package.json").optionalDependencies)) {
    fail(`toolvet has no binary for ${platform}; build it with Cargo`);
  }
  try {
    return require.resolve(`${name}/${isWindows ? "toolvet.exe" : "toolvet"}`);
  } catch {
    fail(`${name} is not installed; install toolvet again without --omit=optional. On Linux it needs glibc`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", ({ message }) => fail(`toolvet cannot be started: ${message}`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
// A client that ends `toolvet guard` or `toolvet serve` signals this process alone. On Windows the console tells both.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => isWindows || child.kill(signal));
}
