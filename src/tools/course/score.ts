import { groupBy } from "../../core/group-by.js";
import type { PackedCase } from "./pack.js";

/** How a program did under one rule, which is worth a mark for each of its cases. */
export interface RuleMarks {
  readonly rule: string;
  readonly cases: number;
  readonly passed: number;
  readonly marks: number;
  /** Why the cases that passed earn nothing, in a sentence. */
  readonly forfeit?: string;
}

const toTenths = (value: number): number => Math.round(10 * value) / 10;

/**
 * A rule loses the share of its cases that failed on one side, and the share that failed on the other. So a program
 * that answers alike on both sides earns nothing, whichever answer it gives.
 */
export function ruleMarks(cases: readonly PackedCase[], failed: ReadonlySet<PackedCase>): RuleMarks[] {
  const byRule = groupBy(cases, (one) => one.rule.name);
  const earned = (own: readonly PackedCase[]): number => {
    const sides = [...groupBy(own, ({ side }) => side).values()];
    const loss = sides.reduce((sum, side) => sum + side.filter((one) => failed.has(one)).length / side.length, 0);
    return toTenths(own.length * Math.max(0, 1 - loss));
  };
  const worthless = [...byRule].filter(([, own]) => earned(own) === 0).map(([rule]) => rule);
  return [...byRule].map(([rule, own]) => {
    const passed = own.filter((one) => !failed.has(one)).length;
    const ground = own[0].rule.restsOn?.find((other) => other !== rule && worthless.includes(other));
    const marks = ground === undefined ? earned(own) : 0;
    const why =
      ground === undefined
        ? "The program is not right on both sides of it."
        : `It can be seen only through ${ground}, which earns nothing.`;
    return { rule, cases: own.length, passed, marks, forfeit: marks === 0 && passed > 0 ? why : undefined };
  });
}

/** From 0 to 100. */
export function scoreOf(rules: readonly RuleMarks[]): number {
  const total = (part: "marks" | "cases"): number => rules.reduce((sum, rule) => sum + rule[part], 0);
  return toTenths((100 * total("marks")) / total("cases"));
}
