// A bot for tests. Its first argument is its habit. With LOG set, it writes every line that it got there, on leaving.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [habit, ...words] = process.argv.slice(2);
const { LOG, PIDS } = process.env;
const heard = [];
let games = 0;
let answers = 0;

const habits = {
  first: ({ legal }) => legal[0],
  /** Says its words, one for each line, and then plays. */
  opening: ({ legal }) => words[answers] ?? legal[0],
  always: () => words[0],
  rambling: ({ legal }) => (answers === 0 ? "m".repeat(200_000) : legal[0]),
  crashing({ legal }) {
    if (games < 3) return legal[0];
    console.error(`${"noise\n".repeat(5000)}out of \u001b[31mcheese`);
    process.exitCode = 7;
    process.stdin.destroy();
    return undefined;
  },
  stalling: ({ legal }) => (games < 3 ? legal[0] : undefined),
};

if (PIDS !== undefined) {
  // Neither it nor its child would ever leave by itself.
  const child = spawn("sh", ["-c", "trap '' TERM INT; exec sleep 1000"], { stdio: "ignore" });
  appendFileSync(PIDS, `${process.pid}\n${child.pid}\n`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const turn = JSON.parse(line);
  if (LOG !== undefined) heard.push(`${line}\n`);
  if (turn.command === null) [games, answers] = [games + 1, 0];
  if (turn.outcome !== null) continue;
  const answer = habits[habit](turn);
  answers++;
  if (answer !== undefined) console.log(answer);
}
if (LOG !== undefined) appendFileSync(LOG, heard.join(""));
