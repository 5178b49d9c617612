import { mkdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { loadScenario, start } from "../../src/index.js";
import { rowsOf } from "../../src/scenario/csv/rows.js";
import { scratch, warren, warrenJson } from "../support/warren.js";

const CLEAN = "from,to\nAnn,Bob\nBob,Cy\nCy,Ann\n";
const LINKS = [
  ["Ann", "Bob"],
  ["Bob", "Cy"],
  ["Cy", "Ann"],
];
const read = (text, rows, notes = []) => rowsOf(text, { kind: "file", rows }, (_, note) => notes.push(note));
const refusal = (text, rows) => {
  try {
    return read(text, rows);
  } catch ({ line, message }) {
    return `${line}: ${message}`;
  }
};

test.each([
  CLEAN,
  "Ann,Bob\nBob,Cy\nCy,Ann",
  '"From";"To"\r\n"Ann";"Bob"\r\n\r\n Bob ; Cy \r\n;\r\nCy;Ann\r\n',
  "sep=;\nsource;target\nAnn;Bob\nBob;Cy\nCy;Ann\n",
  "Ann\tBob\t\rBob\tCy\t\rCy\tAnn\t\r",
  "Our club;;\n\nweight;to;from\n0,5;Bob;Ann\n1,5;Cy;Bob\n2;Ann;Cy\n",
  "from,to\nAnn,Bob\nfrom,to\nBob,Cy\nCy,Ann\n",
])("the links %j are read", (text) => {
  const notes = [];
  expect([read(text, "links", notes), notes]).toEqual([LINKS, []]);
});

test("a first row is told from a header by its names, with a note where that is in doubt", () => {
  expect(read("one,other\n1,2\n", "links")).toEqual([["1", "2"]]);
  expect(read("1,2\n3,4\n", "links")).toHaveLength(2);
  const notes = [];
  expect(read("Ann,Bob\nBob,Cy\n", "links", notes)).toHaveLength(2);
  expect(notes).toEqual([expect.stringContaining('"Ann" and "Bob" are read as a link')]);
});

test.each([
  ["from,to\nAnn,Bob\nann,Cy\n", '"ann" is read as a node of its own, apart from "Ann"'],
  ["from,to\n10,2\n1.0E+01,3\n", '"1.0E+01" is read as a node of its own, apart from "10"'],
  ["from,to\n1,2\n3,4\n5,6\n7,8\n9,none\n", '"none" is read as a node of its own, though'],
])("a name in %j that looks like a slip gets a note", (text, words) => {
  const notes = [];
  read(text, "links", notes);
  expect(notes).toEqual([expect.stringContaining(words)]);
});

test.each([
  ["who,whom\nAnn,Bob\n", /^1: "who" and "whom" may be a header or a link/],
  ["from,to\n\nAnn,Bob\nCy\n", /^4: A link needs two names/],
  ["1 2\n2 3\n", /^1: A link needs two names/],
  ["1,2\n7,2,3\n", /^2: This row has more than two cells/],
  ["from,to\nLee, Ann,Bob\n", /^2: This row has more cells than the header/],
  ['from,to\nAnn,Bob\n"Cy,Di\nEd,Flo\n', /^3: This is not valid CSV/],
  ["Lee, Ann;Bob\nLee, Cy;Bob\n", /^1: Either commas or semicolons/],
  ["0,1\nAnn,Bob\nBob,Cy\n", /^1: "0" and "1" may be a header or a link/],
  ["from,to\nAnn,Bob\nCy,#N/A\n", /^3: "#N\/A" is a spreadsheet's error value/],
  ["sep=;\n1;2\n\n#REF!;2\n", /^4: "#REF!" is a spreadsheet's error value/],
  ["from,to\n", /no links/],
  ["\n,\n", /empty/],
])("the links %j are refused", (text, words) => {
  expect(refusal(text, "links")).toMatch(words);
});

test("columns are found by their headings, and numbers by their decimal mark", () => {
  const columns = { name: "text", age: "number" };
  expect(read("Age;Town;Name\n1,5;Ely;007\n2,125;Rye;Bob\n", columns)).toEqual([
    { name: "007", age: 1.5 },
    { name: "Bob", age: 2.125 },
  ]);
  expect(refusal('name,age\nAnn,"1,200"\n', columns)).toMatch(/^2: age is "1,200", which can be read in two ways/);
  expect(refusal("name,age\nAnn,3\nBob,\n", columns)).toMatch(/^3: age must be a plain number/);
  expect(refusal("name,aeg\nAnn,3\n", columns)).toMatch(/no column "age". Did you mean "aeg"/);
});

test("names that differ only in white space are one name, and an error value is none", () => {
  expect(read("Ann Lee,Bob\nAnn\u00a0 Lee,Bob\n", "links").map(String)).toEqual(["Ann Lee,Bob", "Ann Lee,Bob"]);
  expect(read("name,other\nAnn\u00a0Lee,#N/A\n", { name: "text" })).toEqual([{ name: "Ann Lee" }]);
  expect(refusal("name\nAnn\n#NAME?\n", { name: "text" })).toMatch(/^3: "#NAME\?" is a spreadsheet's error value/);
  expect(refusal("#,#\n\n#,#DIV/0!\n")).toMatch(/^3: "#DIV\/0!" is a spreadsheet's error value/);
});

test.each([
  [",#,E\n,,\n", [",#,E", ",,"]],
  ["#,#,\r\n,E\r\n,,\r\n\r\n \r\n", ["#,#,", ",E,", ",,"]],
  ["#\tE\t\n\t\t\n", ["#,E,", ",,"]],
  ["sep=;\n#;E\n;\n", ["#,E", ","]],
  ["\n#,#\n\n,E\n\n", ["#,#", ",E"]],
  [",\n,\n", [",", ","]],
])("every plain cell of %j counts", (text, rows) => {
  expect(read(text).map(String)).toEqual(rows);
});

async function digestWith(network) {
  const run = await start(await loadScenario("epidemic", { set: { network, contagion: 0.5 } }), { seed: 1 });
  while (run.report.outcome === null) await run.step();
  return run.report.digest;
}

test("a file's rows decide a run, whatever its name and encoding, and a recording holds them", async () => {
  const path = scratch();
  const digest = await digestWith(path("a.csv", CLEAN));
  expect(await digestWith(path("b.csv", `\ufeff${CLEAN}`))).toBe(digest);
  expect(await digestWith(path("c.csv", Buffer.from(`\ufeff${CLEAN}`, "utf16le")))).toBe(digest);
  expect(await digestWith(path("d.csv", `${CLEAN}Cy,Di\n`))).not.toBe(digest);
  const sets = ["--set", "network=a.csv", "--set", "contagion=0.5"];
  await warrenJson(["watch", "epidemic", ...sets, "--seed", 1, "--quiet", "--record", "run"], { cwd: path() });
  rmSync(path("a.csv"));
  expect(await warrenJson(["replay", path("run"), "--quiet"])).toMatchObject([{ digest }]);
  expect(readFileSync(path("run"), "utf8")).not.toContain(path());
});

test("shards belong together if their rows are the same", async () => {
  const path = scratch();
  const shard = async (name, text, part) => {
    const flags = ["--set", `network=${path(`${name}.csv`, text)}`, "--shard", part, "--runs", 4, "--seed", 1];
    return path(name, (await warren(["stress", "epidemic", ...flags, "--workers", 1, "--json"])).stdout);
  };
  const first = await shard("a", CLEAN, "1/2");
  expect(await warren(["merge", first, await shard("b", CLEAN.replaceAll(",", ";"), "2/2")])).toMatchObject({
    status: 0,
  });
  expect(await warren(["merge", first, await shard("a2", `${CLEAN}Cy,Di\n`, "2/2")])).toMatchObject({ status: 2 });
});

test("a scenario may name only files in or under its own folder", async () => {
  const path = scratch();
  mkdirSync(path("model/data"), { recursive: true });
  path("model/data/links.csv", CLEAN);
  symlinkSync(path("private.csv", CLEAN), path("model/link.csv"));
  symlinkSync(path(), path("model/up"));
  const text = (file) => `version: 1\ngame: epidemic\noptions:\n  network: ${file}\n`;
  const load = (file, options) => loadScenario(path("model/s.yaml", text(file)), options);
  expect((await load("data/links.csv")).options).not.toHaveProperty("network");
  for (const file of ["../private.csv", "../absent.csv", path("private.csv"), "link.csv", "up/private.csv"])
    await expect(load(file)).rejects.toThrow(/line 4: A scenario may name only files in or under its own folder/);
  await expect(loadScenario(text("package.json"))).rejects.toThrow("has no folder");
  await expect(load("link.csv", { set: { network: path("private.csv") } })).resolves.toBeDefined();
});

test("a file that is missing, too large or not UTF-8 is refused", async () => {
  const path = scratch();
  truncateSync(path("huge.csv", ""), 17 * 2 ** 20);
  await expect(digestWith(path("huge.csv"))).rejects.toThrow("larger than 16 MiB");
  await expect(digestWith(path("none.csv"))).rejects.toThrow("there is no such file");
  await expect(digestWith(path())).rejects.toThrow("not an ordinary file");
  await expect(digestWith(path("old.csv", Buffer.from("from,to\nZoë,Bob", "latin1")))).rejects.toThrow("line 2");
});

test.each([
  ["watch", "--record"],
  ["stress", "--out"],
  ["stress", "--series"],
])("%s %s does not write over a data file", async (command, flag) => {
  const file = scratch()("links.csv", CLEAN);
  const result = await warren([command, "epidemic", "--set", `network=${file}`, flag, file, "--force"]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("one of this command's inputs") });
  expect(readFileSync(file, "utf8")).toBe(CLEAN);
});
