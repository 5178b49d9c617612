import type { Stage } from "../../engine/session/stage.js";
import type { LineSource } from "../../scenario/line-source.js";
import { serveStage } from "../../web/server.js";
import type { LiveFlags } from "../live-flags.js";
import { note, print, printJson } from "../output.js";
import { closingLine, submitAll } from "./live-lines.js";

export async function showInBrowser(stage: Stage, commands: LineSource | undefined, flags: LiveFlags): Promise<void> {
  const server = await serveStage(stage, { port: flags.port });
  const { title, seed } = stage.status();
  try {
    stage.listen({
      async report(report) {
        if (flags.json) await printJson(report);
        else if (report.outcome !== null) await print(closingLine(stage, report));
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
