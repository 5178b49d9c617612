// Runs what the manual shows. In a ```sh block each line but those of npm is run, and must exit 0 unless it ends in
// "# exits N". A block that begins "# file: NAME" is first saved under that name.
import { execFile, execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { needPages } from "../support/build.js";
import { MAIN, ROOT, scratch, warren } from "../support/warren.js";

needPages();

const MANUAL = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", "CHANGELOG.md", ...MANUAL];
const BLOCKS = /^```(\w*)\n(.*?)^```/gms;

const proseOf = (file) => readFileSync(file, "utf8").replace(BLOCKS, "");

/** The anchors of a page's headings, as GitHub makes them. */
function anchorsOf(file) {
  const names = [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return names.map((name, at) => {
    const earlier = names.slice(0, at).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name}-${earlier}`;
  });
}

function brokenLinks(file) {
  const links = [...proseOf(file).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path === "" ? file : join(dirname(file), path);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

function shell(line, options) {
  return new Promise((resolve) => {
    const child = execFile("sh", ["-c", line], { ...options, maxBuffer: 1 << 28 }, (error, _, stderr) =>
      resolve({ line, status: error?.code ?? 0, stderr: error ? stderr : "" }),
    );
    child.stdin.end();
  });
}

/** A line that is one command and its words runs within this process. The shell only splits it. */
async function run(line, options) {
  if (!/^warren [^|&;<>$]*$/.test(line.replace(/'[^']*'|"[^"$]*"/g, "")) || line.includes("--load"))
    return shell(line, options);
  const words = execFileSync("sh", ["-c", line.replace("warren", "printf '%s\\0'")], { ...options, encoding: "utf8" });
  const { status, stderr } = await warren(words.split("\0").slice(0, -1), { cwd: options.cwd });
  return { line, status, stderr: status === 0 ? "" : stderr };
}

describe.each(PAGES)("%s", (page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  const blocks = [...text.matchAll(BLOCKS)].map(([, language, body]) => ({ language, body }));
  const commandsIn = ({ language, body }) =>
    language === "sh"
      ? body
          .replaceAll("\\\n", " ")
          .split("\n")
          .filter((line) => /^(?!npm )\w/.test(line))
      : [];

  async function runCommands() {
    const path = scratch();
    mkdirSync(path("bin"));
    chmodSync(path("bin/warren", `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`), 0o755);
    for (const folder of ["scenarios", "examples"]) symlinkSync(join(ROOT, folder), path(folder));
    const options = { cwd: path(), env: { ...process.env, PATH: path("bin") + delimiter + process.env.PATH } };
    for (const block of blocks) {
      const file = /^(?:#|\/\/) file: (\S+)/.exec(block.body);
      if (file !== null) path(file[1], block.body);
      for (const line of commandsIn(block)) {
        expect(await run(line, options)).toMatchObject({ status: Number(/# exits (\d+)/.exec(line)?.[1] ?? 0) });
      }
    }
  }

  if (blocks.flatMap(commandsIn).length > 0) test("shows commands that work", runCommands);

  test("links only to files and headings that exist", () => {
    expect(brokenLinks(join(ROOT, page))).toEqual([]);
  });
});

test("a link to a missing file or heading is found", () => {
  const path = scratch();
  path("other.md", "## Using `--set`\n\n## Limits\n\n## Limits\n\n```sh\n# comment\n```\n");
  const good = ["#top", "other.md", "other.md#using---set", "other.md#limits-1"];
  const bad = ["#limits", "gone.md", "other.md#top", "other.md#limits-2", "other.md#comment"];
  const links = [...good, ...bad].map((link) => `[text](${link})`);
  expect(brokenLinks(path("page.md", `# Top\n\n${links.join("\n")}`))).toEqual(bad);
});

test("the README lists every page", () => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  expect(MANUAL.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
