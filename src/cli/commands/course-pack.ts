// What `cases` and `grade` share.
import { availableParallelism } from "node:os";
import { InputError } from "../../core/errors.js";
import { aligned, counted, printable } from "../../core/words.js";
import { loadGame } from "../../plugins/registry.js";
import type { Grading } from "../../tools/course/answer.js";
import { endingsOf, warningsOf } from "../../tools/course/endings.js";
import { gradeAll } from "../../tools/course/grade.js";
import { adviceNotes } from "../../tools/course/marks.js";
import { type CourseSettings, makePack, type Pack } from "../../tools/course/pack.js";
import type { ScenarioFlags } from "../flags.js";
import { note } from "../output.js";

/** The flags that shape a pack of cases, and say how a program is run on it. */
export interface PackFlags extends ScenarioFlags, Omit<CourseSettings, "seed"> {
  readonly force?: boolean;
  readonly reference?: string;
  readonly won?: string;
  readonly lost?: string;
  readonly warning: readonly string[];
  /** In seconds. */
  readonly timeout: number;
  readonly workers?: number;
}

/** Makes the pack that the flags ask for, and says what was left out of it. */
export async function openPack(name: string, flags: PackFlags, seed: number): Promise<Pack> {
  const pack = await makePack(await loadGame({ game: name, load: flags.load }), { ...flags, seed });
  const isFitted = flags.set.length + flags.words.length > 0 || flags.reset !== undefined;
  if (pack.leftOut.length > 0 && isFitted) {
    const count = counted(pack.leftOut.length, "case does", "cases do");
    note(`Note: ${count} not apply with these options and commands, and ${pack.cases.length} are left.`);
  }
  return pack;
}

export function gradingOf({ course }: Pack, flags: PackFlags): Grading {
  return {
    endings: endingsOf(course, flags),
    warnings: warningsOf(course, flags.warning),
    timeoutMs: flags.timeout * 1000,
    workers: flags.workers ?? availableParallelism(),
  };
}

/** Keeps the cases that the course's own solution passes, if there is one, and lists the rest. */
export async function narrowed(pack: Pack, reference: string | undefined, grading: Grading): Promise<Pack> {
  if (reference === undefined) return pack;
  if (reference.trim() === "") throw new InputError("--reference: Name your solution, as in --reference ./solution.");
  const failed: string[] = [];
  for await (const marks of gradeAll(pack, [reference], grading)) {
    for (const text of adviceNotes(marks)) note(text);
    const rows = marks.failures.map(({ case: one, expected, got, detail = "" }) => [
      one.name,
      `Expected ${expected}; got ${got}. ${detail}`,
    ]);
    if (marks.score === 0) {
      const example = rows[0].join(". ").trimEnd();
      throw new InputError(printable(`--reference: ${reference} scores 0, so it can be no guide. It fails ${example}`));
    }
    if (rows.length > 0) {
      const heading = `Note: Left out, because the reference fails ${rows.length} of ${counted(pack.cases.length, "case")}:`;
      note([heading, ...aligned(rows)].join("\n  "));
    }
    failed.push(...rows.map(([name]) => name));
  }
  const cases = pack.cases.filter(({ name }) => !failed.includes(name));
  return { ...pack, cases, leftOut: [...pack.leftOut, ...failed] };
}
