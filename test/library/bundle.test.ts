import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { freshUserFiles } from "../../src/plugins/registry.js";
import { scratch, warren } from "../support/warren.js";
import { guard, IMPORTS } from "./user-code.js";

const exportsOf = async (...paths) => (await freshUserFiles(paths)).map(({ exported }) => exported);

test("files that are loaded together share what they import, and each loading starts afresh", async () => {
  const path = scratch();
  path("counter.ts", "let count = 0; export const next = () => ++count;");
  const files = ["a.ts", "b.ts"].map((name) =>
    path(name, 'import { next } from "./counter"; export const n = next();'),
  );
  expect(await exportsOf(...files)).toMatchObject([{ n: 1 }, { n: 2 }]);
  expect(await exportsOf(...files)).toMatchObject([{ n: 1 }, { n: 2 }]);
});

test("a file can import data, packages, zod and computed names, await, and know where it lies", async () => {
  const path = scratch();
  mkdirSync(path("node_modules/beside"), { recursive: true });
  path(
    "node_modules/beside/index.js",
    "exports.folder = __dirname; exports.log = Math.log; exports.optional = () => require('absent');",
  );
  path("rates.csv", "a,b\n1,2\n");
  path("later.ts", "export const url: string = import.meta.url;");
  const file = path(
    "main.ts",
    `import { z } from "zod";
    import { folder, log } from "beside";
    export { default as csv } from "./rates.csv";
    const name = "./later.ts";
    export const urls = [import.meta.url, (await import("./later.js")).url, (await import(name)).url];
    export const found = { folder, parsed: z.number().parse(3), isPortable: log === Math.log };`,
  );
  const [main] = await exportsOf(file);
  expect(main.csv).toBe("a,b\n1,2\n");
  expect(main.urls).toEqual(["main.ts", "later.ts", "later.ts"].map((name) => pathToFileURL(path(name)).href));
  expect(main.found).toEqual({ folder: path("node_modules/beside"), parsed: 3, isPortable: true });
});

test("a constant is written into the functions that use it, unless another variable has its name", async () => {
  const code = `import "xstate";
    export const LIMIT = 3, other = [];
    const MOOD: string = "calm", LOW = -0.5;
    let changing = 1;
    export { MOOD, LOW as FLOOR };
    export const uses = () => ({ LIMIT, MOOD, square: LOW ** 2, changing });
    export const shadows = (LIMIT) => LIMIT;`;
  const [file] = await exportsOf(scratch()("constants.ts", code));
  expect(file).toMatchObject({ LIMIT: 3, MOOD: "calm", FLOOR: -0.5, other: [] });
  expect(String(file.uses)).toBe('() => ({ LIMIT: 3, MOOD: "calm", square: __pow(-0.5, 2), changing })');
  expect(file.shadows(7)).toBe(7);
});

test.each([
  ['import "./absent.js";', /helper\.ts:3: Could not resolve "\.\/absent\.js"/],
  ['import "./data.xlsx";', /helper\.ts:3: .*"\.xlsx"/],
  ['require("absent");', /helper\.ts:3: Cannot find module 'absent'\n$/],
  ["const = 1;", /helper\.ts:3: Expected identifier/],
  ["const LIMIT = 2; null.x = LIMIT ** 2;", /helper\.ts:3: Cannot set/],
])("%s is refused with its own file and line", async (code, message) => {
  const path = scratch();
  path("data.xlsx", "x");
  path("helper.ts", `// A comment.\ntype Unused = 1;\n${code}`);
  const { status, stderr } = await warren(["list", "--load", path("main.ts", 'import "./helper.js";')]);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test("a tactic that throws on a worker is named with its file and line", async () => {
  const own = guard('machine: createMachine({ meta: { tactic: "trip" } }), tactics: { trip }');
  const load = scratch()(
    "my (own) guard.ts",
    `${IMPORTS}\n\nfunction trip() {\nthrow new Error("oops"); }\nexport default ${own};`,
  );
  const { stderr } = await warren(["watch", "tutorial", "--load", load, "--set", "guards=mine", "--workers", 1]);
  expect(stderr).toContain(`oops (at ${load}:4)`);
});
