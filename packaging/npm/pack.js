// Writes two npm packages into a folder: `proofhouse`, and the one that holds the program for this platform.
//
//   node pack.js PROGRAM FOLDER
"use strict";

const { execFileSync, execSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const PLATFORMS = ["darwin-arm64", "linux-arm64", "linux-x64", "win32-x64"];

if (process.argv.length !== 4) {
  console.error("usage: node pack.js PROGRAM FOLDER");
  process.exit(2);
}
const [program, out] = process.argv.slice(2).map((argument) => path.resolve(argument));
const version = execFileSync(program, ["--version"], { encoding: "utf8" }).trim().split(" ")[1];
const common = {
  version,
  description: "Tells whether an AI agent is safe to release, and shows the evidence.",
  license: "MIT OR Apache-2.0",
};

/** @param {object} manifest @param {string} file */
function pack(manifest, file) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "proofhouse-npm-"));
  const papers = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"].map((name) => path.join(__dirname, "../..", name));
  for (const source of [file, ...papers]) {
    fs.copyFileSync(source, path.join(folder, path.basename(source)));
  }
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, ...common }, null, 2));
  // On Windows `npm` is a script, which only a shell can start.
  execSync("npm pack --silent", { cwd: folder, env: { ...process.env, npm_config_pack_destination: out } });
  fs.rmSync(folder, { recursive: true });
}

fs.mkdirSync(out, { recursive: true });
const { platform, arch } = process;
// Yarn would otherwise keep the program in an archive, where it cannot be started.
pack({ name: `proofhouse-${platform}-${arch}`, os: [platform], cpu: [arch], preferUnplugged: true }, program);
pack(
  {
    name: "proofhouse",
    bin: { proofhouse: "proofhouse.js" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((name) => [`proofhouse-${name}`, version])),
  },
  path.join(__dirname, "proofhouse.js"),
);
