// `npm start`: shows the prison live, and then says what to try next.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const MAIN = "dist/src/cli/main.js";
const run = (...args) => spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;

const NEXT = `
That was the planner, a bot, trying to break out of the prison. To try next:

  npm link                             put the command \`warren\` on your PATH
  warren play tutorial                 learn the game in five rooms
  warren play prison                   break out yourself
  warren watch race --web              watch four threads race, in a browser
  warren stress prison --runs 10000    how often does the planner get out?
  warren list                          everything that is built in

In place of \`npm link\`: alias warren="node $PWD/${MAIN}"`;

if (!existsSync(MAIN)) run("scripts/build.mjs");
// Ctrl-C is for the child. This process stays, to have its say.
process.on("SIGINT", () => {});
const status = run(MAIN, "watch", "prison", ...process.argv.slice(2));
if (status === 0 || status === 130) console.log(NEXT);
process.exitCode = status;
