import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { loadGame } from "../../src/plugins/registry.js";
import { endingsOf, warningsOf } from "../../src/tools/course/endings.js";
import { gradeAll } from "../../src/tools/course/grade.js";
import { makePack } from "../../src/tools/course/pack.js";

const folder = mkdtempSync(join(tmpdir(), "warren-course-"));
// The inputs of failed cases go there too.
vi.stubEnv("TMPDIR", folder);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Compiles a game's C solution, and returns its path. */
export function compiled(game) {
  execFileSync("cc", ["-o", join(folder, game), join(import.meta.dirname, `${game}.c`)]);
  return join(folder, game);
}

const packs = new Map();

export async function packOf(game, own = {}) {
  const fitting = { seed: 1, set: [], words: [], ...own };
  const key = JSON.stringify([game, fitting]);
  if (!packs.has(key)) packs.set(key, makePack(await loadGame({ game, load: [] }), fitting));
  return packs.get(key);
}

/** The pack's first win, its baselines, and the cases whose names match. */
export function few(pack, names = /^$/) {
  const win = pack.cases.find(({ ending }) => ending === "won");
  return { ...pack, cases: pack.cases.filter((one) => one === win || one.isBaseline || names.test(one.name)) };
}

export async function graded(pack, program, { timeoutMs = 20_000, workers = 2, warning = [], ...patterns } = {}) {
  const endings = endingsOf(pack.course, patterns);
  const warnings = warningsOf(pack.course, warning);
  for await (const marks of gradeAll(pack, [program], { endings, warnings, timeoutMs, workers })) return marks;
}

/** What each failed case got, by its name. */
export const faults = ({ failures }) => Object.fromEntries(failures.map((one) => [one.case.name, one.got]));
