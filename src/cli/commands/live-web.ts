import { WATCHING_SPEED } from "../../engine/session/live-stage.js";
import type { Stage } from "../../engine/session/stage.js";
import type { LineSource } from "../../scenario/line-source.js";
import { serveStage } from "../../web/server.js";
import { note, print, printJson } from "../output.js";
import { closingLine, submitAll } from "./live-lines.js";
import type { LiveFlags } from "./live-start.js";

export async function showInBrowser(stage: Stage, commands: LineSource | undefined, flags: LiveFlags): Promise<void> {
  const server = await serveStage(stage, { port: flags.port, staysPaused: flags.to === 0 });
  const { title, seed, clocked } = stage.status();
  // In stepped play the clock only shows a replay, or the rest of a game that the player is out of.
  if (!clocked && flags.speed === undefined) stage.setSpeed(WATCHING_SPEED);
  // Scrubbing passes the same ending again and again.
  const said = new Set<string>();
  const isNews = (text: string): boolean => said.size < said.add(text).size;
  try {
    stage.listen({
      async report({ label: _label, opens: _opens, past, ...report }) {
        if (flags.json) return past === "retold" ? undefined : printJson(report);
        if (report.outcome !== null && isNews(report.digest)) await print(closingLine(stage, report));
      },
      change() {
        const { broken } = stage.status();
        if (broken !== undefined && isNews(broken)) note(`warren: ${broken}\nThe page stays open, to be looked into.`);
      },
    });
    (flags.json ? note : print)(`${title}, seed ${seed}. Open ${server.url} in a browser. Ctrl-C stops the server.`);
    await stage.begin();
    await submitAll(stage, commands);
    await stage.failed;
  } finally {
    await server.close();
  }
}
