import { once } from "node:events";
import { WATCHING_SPEED } from "../../engine/session/live-stage.js";
import type { Stage } from "../../engine/session/stage.js";
import type { LineSource } from "../../scenario/line-source.js";
import { serveStage } from "../../web/server.js";
import { Exit, FINDING } from "../exit-status.js";
import { interruption } from "../interrupt.js";
import type { LiveFlags } from "../live-flags.js";
import { note, print, printJson } from "../output.js";
import { closingLine, submitAll } from "./live-lines.js";

export async function showInBrowser(stage: Stage, commands: LineSource | undefined, flags: LiveFlags): Promise<void> {
  const server = await serveStage(stage, { port: flags.port, staysPaused: flags.to === 0 });
  const { title, seed, clocked } = stage.status();
  // In stepped play the clock only shows a replay, or the rest of a game that the player is out of.
  if (!clocked && flags.speed === undefined) stage.setSpeed(WATCHING_SPEED);
  const closed = new Set<string>();
  try {
    stage.listen({
      async report({ label: _label, opens: _opens, past, ...report }) {
        if (flags.json) return past === "retold" ? undefined : printJson(report);
        if (report.outcome === null || closed.has(report.digest)) return;
        closed.add(report.digest);
        await print(closingLine(stage, report));
      },
    });
    const broken = whenBroken(stage);
    (flags.json ? note : print)(`${title}, seed ${seed}. Open ${server.url} in a browser. Ctrl-C stops the server.`);
    await stage.begin();
    await submitAll(stage, commands);
    note(`warren: ${await Promise.race([broken, stage.failed])}\nThe page stays open, to be looked into.`);
    await Promise.race([once(interruption(), "abort"), stage.failed]);
    throw new Exit(FINDING);
  } finally {
    await server.close();
  }
}

function whenBroken(stage: Stage): Promise<string> {
  return new Promise((resolve) => {
    stage.listen({
      change() {
        const { broken } = stage.status();
        if (broken !== undefined) resolve(broken);
      },
    });
  });
}
