import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSource } from "../../src/scenario/source.js";
import { jsonLines, scratch } from "../support/files.js";
import { playing } from "./maze.js";

const cases = ["maze-rules", "maze-input"].flatMap((name) =>
  jsonLines(readFileSync(new URL(`../fixtures/maze/${name}.jsonl`, import.meta.url), "utf8")),
);

async function open({ args, input }) {
  const source = await readSource(scratch()("world.txt", input.join("\n")));
  return source.resolve(args.filter((arg) => arg.includes("=")));
}

test.each(cases.filter(({ kind }) => kind === "refuse"))("a world is refused: $name", async (example) => {
  await expect(open(example)).rejects.toThrow(new RegExp(example.message, "i"));
});

test.each(cases.filter(({ kind }) => kind === "play"))("a game goes as recorded: $name", async (example) => {
  const maze = playing(await open(example));
  const commands = example.input.filter((line) => /^\s*[a-z]/i.test(line));
  for (const [at, { ok, tick, outcome, legal, state }] of example.lines.entries()) {
    if (at > 0) {
      const reply = maze.interpret(commands[at - 1]);
      expect(reply.kind !== "refusal").toBe(ok);
      if (reply.kind === "move") maze.run.step(reply.intent);
      if (reply.kind === "quit") maze.run.quit();
    }
    expect([maze.run.tick, maze.run.outcome, maze.state()]).toEqual([tick, outcome, state]);
    if (outcome === null) expect(maze.legal().sort()).toEqual(legal.toSorted());
  }
});
