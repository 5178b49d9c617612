// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses each install as a user would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const root = resolve(import.meta.dirname, "..");
const work = mkdtempSync(join(tmpdir(), "warren-package-"));
const run = (cwd, program, args, input = "") =>
  execFileSync(program, args, { cwd, input, encoding: "utf8", stdio: "pipe", timeout: 400_000 });

const TYPED_USE = `import { loadScenario, type Report, start, type Summary, stress } from "warren-sim";
const race = await loadScenario("race");
export const report: Report = await (await start(race)).step();
export const summary: Summary = await stress(race, { runs: 1 });
// @ts-expect-error A seed is a number. If the types were missing, this would not be an error.
await start(race, { seed: "1" });
`;

async function checkBrowserView(warren, cwd) {
  const server = spawn(warren, ["watch", "race", "--web"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 60_000,
  });
  try {
    const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    const [url] = /http:\/\/\S+/.exec(String(line));
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    assert.equal(script.status, 200);
  } finally {
    server.kill();
  }
}

async function check(name, specifier) {
  const cwd = join(work, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module", "private": true }');
  run(cwd, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", specifier]);
  const warren = join(cwd, "node_modules/.bin/warren");
  const last = (args, input) =>
    JSON.parse(
      run(cwd, warren, [...args, "--json"], input)
        .trim()
        .split("\n")
        .at(-1),
    );

  assert.equal(last(["list"]).scenarios.length, readdirSync(join(root, "scenarios")).length - 1);
  for (const scenario of ["prison", "wumpus", "race"]) {
    assert.equal(last(["play", scenario], "quit\n").outcome, "quit");
    assert.notEqual(last(["watch", scenario, "--quiet", "--seed", "1"]).outcome, null);
    assert.equal(last(["stress", scenario, "--runs", "50"]).runs, 50);
  }
  await checkBrowserView(warren, cwd);

  cpSync(join(cwd, "node_modules/warren-sim/examples"), cwd, { recursive: true });
  assert.equal(last(["stress", "tag", "--load", "tag.ts", "--runs", "50"]).runs, 50);
  assert.match(run(cwd, process.execPath, ["library.mjs"]), /With 5 lives, the planner wins \d+ of 500/);
  writeFileSync(join(cwd, "typed.ts"), TYPED_USE);
  const strictly = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"];
  run(cwd, join(root, "node_modules/.bin/tsc"), [...strictly, "typed.ts", "tag.ts", "napping-guard.ts"]);
  console.log(`Installed from ${name}: it plays, watches, stresses, serves its page, and imports with its types.`);
}

const WAYS = {
  async tarball() {
    const packed = run(root, "npm", ["pack", "--silent", "--pack-destination", work]);
    const tarball = join(work, packed.trim().split("\n").at(-1));
    console.log(run(root, join(root, "node_modules/.bin/publint"), ["run", tarball, "--strict"]));
    await check("a-tarball", tarball);
  },
  // From a new repository of the files as they stand, so that uncommitted work and a tree without .git are checked too.
  async git() {
    const repository = join(work, "repository");
    const isSource = (path) => path === root || ![".git", "dist", "node_modules"].includes(basename(path));
    cpSync(root, repository, { recursive: true, filter: isSource });
    const settings = ["user.name=Warren", "user.email=warren@example.invalid", "commit.gpgsign=false"];
    run(repository, "git", ["init"]);
    run(repository, "git", ["add", "."]);
    run(repository, "git", [...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "The package"]);
    await check("a-git-url", `git+${pathToFileURL(repository).href}`);
  },
};

try {
  const named = process.argv.slice(2);
  for (const way of named.length > 0 ? named : Object.keys(WAYS)) {
    assert(Object.hasOwn(WAYS, way), `There is no way "${way}". Choose tarball or git.`);
    await WAYS[way]();
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
