import { describe, expect, test } from "vitest";
import { ruleMarks, scoreOf } from "../../src/tools/course/score.js";
import { judge } from "../../src/tools/course/verdicts.js";
import { packOf } from "./solutions.js";

const PACKS = { maze: await packOf("maze"), wumpus: await packOf("wumpus") };

/** The marks of a program that gives each case this ending, and prints this text. No process is needed. */
function marksOf(pack, endingOf, textOf = (_) => "") {
  const answers = pack.cases.map((one) => {
    const says = (ending) => (endingOf(one) === ending ? [{ gist: ending, words: ending }] : []);
    const prompts = pack.course.prompts?.read(textOf(one)) ?? [];
    return { status: 0, won: says("won"), lost: says("lost"), prompts, tail: [], errors: [] };
  });
  const failed = judge(pack, answers).filter(({ fault }) => fault !== undefined);
  return ruleMarks(pack.cases, new Set(failed.map((verdict) => verdict.case)));
}

const earning = (rules) => rules.filter(({ marks }) => marks > 0).map(({ rule }) => rule);
const promptIn = (room) => `You are in room ${room}. 1. Enter your move`;

describe.each(["won", "lost", "playing"])("a program that always says %s", (ending) => {
  const unlessIdle = ({ isBaseline }) => (isBaseline ? "playing" : ending);

  test("earns nothing in the maze, even if it keeps quiet where nothing happens", () => {
    expect(earning(marksOf(PACKS.maze, () => ending))).toEqual([]);
    expect(earning(marksOf(PACKS.maze, unlessIdle))).toEqual([]);
  });

  test("earns nothing by naming every room", () => {
    const everyRoom = Array.from({ length: 20 }, (_, i) => promptIn(i + 1)).join("\n");
    expect(scoreOf(marksOf(PACKS.wumpus, unlessIdle, () => everyRoom))).toBe(0);
  });

  test("scores under 15 by repeating the rooms that it is given", () => {
    const rooms = ({ input }) => input.split("X")[0].match(/(?<=^[RM] )\d+/gm);
    expect(scoreOf(marksOf(PACKS.wumpus, unlessIdle, (one) => rooms(one).map(promptIn).join("\n")))).toBeLessThan(15);
  });
});

test("a maze with no captures earns nothing for any rule about creatures", () => {
  const isAboutCaptures = ({ rule }) => rule.name === "capture";
  const rules = marksOf(PACKS.maze, (one) => (isAboutCaptures(one) ? "won" : one.ending));
  expect(earning(rules)).toEqual(["quit", "exit", "pass", "idle", "pickup", "capacity", "drop", "unlock", "lock"]);
  expect(rules.find(({ rule }) => rule === "lead").forfeit).toContain("only through capture");
});

test("a failed case costs its share of its side of the rule", () => {
  const rules = marksOf(PACKS.maze, ({ name, ending }) => (name === "capacity-zero" ? "won" : ending));
  expect(rules.filter(({ marks, cases }) => marks < cases)).toEqual([
    { rule: "capacity", cases: 4, passed: 3, marks: 2 },
  ]);
  expect(scoreOf(rules)).toBe(98.4);
});

test.each([
  ["maze", ["quit"]],
  ["wumpus", ["quit", "show", "reset"]],
])("every rule of %s has two sides, but for %j", (game, exceptions) => {
  const { cases } = PACKS[game];
  const names = [...new Set(cases.map(({ rule }) => rule.name))];
  const sidesOf = (name) => new Set(cases.filter(({ rule }) => rule.name === name).map(({ side }) => side));
  expect(names.filter((name) => sidesOf(name).size !== 2)).toEqual(exceptions);
});
