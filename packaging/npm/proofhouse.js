#!/usr/bin/env node
// Starts the program from the package for this platform, which npm installs as an optional dependency.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const BAD_USAGE = 2;
const platformPackage = `proofhouse-${process.platform}-${process.arch}`;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(BAD_USAGE);
}

/** @returns {string} */
function findProgram() {
  try {
    return require.resolve(`${platformPackage}/proofhouse${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(`${platformPackage} is not installed: either there is no build for this platform, or optional packages were left out`);
  }
}

// The launcher waits while the program stores its run. A signal that arrives twice, as Ctrl-C does, counts once there.
// On Windows the console tells the program itself, and `kill` would end it at once.
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start proofhouse: ${error.message}`));
// A program that was killed has no exit code, and must not look as if it had passed.
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
