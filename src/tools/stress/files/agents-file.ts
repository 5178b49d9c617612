import { createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Game } from "../../../core/game.js";
import { agentsHeader, valueNames } from "../../../engine/agents.js";
import type { OutputFile } from "../../../host/files.js";
import { stdio } from "../../../host/stdio.js";
import type { AgentsOrder } from "../runs/agents-recorder.js";
import type { Naming } from "../summary/legend.js";

/** One scenario with one combination of the sweep. */
interface Part {
  readonly game: Game;
  readonly naming: Naming;
}

/** The file of `--agents`. Threads write each batch's rows to a folder beside it, and they are moved over in order. */
export class AgentsFile {
  private folder: string | undefined;

  constructor(
    private readonly file: OutputFile,
    private readonly every: number | undefined,
  ) {}

  /** What a part's threads must be told. The first call begins the file. */
  orderFor({ naming }: Part, parts: readonly Part[]): AgentsOrder {
    const { file, every } = this;
    const values = valueNames(parts.map(({ game }) => game));
    const isNamed = parts.some((other) => other.naming.scenario !== naming.scenario);
    const isAblated = parts.some((other) => other.naming.ablated !== undefined);
    const labels = {
      ...(isNamed && { scenario: naming.scenario }),
      ...naming.options,
      ...(isAblated && { ablated: naming.ablated ?? "" }),
    };
    if (this.folder === undefined) {
      this.folder = mkdtempSync(join(file.isOrdinary ? dirname(resolve(file.path)) : tmpdir(), ".warren-agents-"));
      stdio.on("exit", this.close);
      file.truncate(0);
      file.append(agentsHeader(values, Object.keys(labels)));
    }
    return { folder: this.folder, every, values, labels: Object.values(labels) };
  }

  async take(batchFile: string): Promise<void> {
    // Only whole rows are added, so that a full disk leaves none cut off.
    let rest = "";
    for await (const chunk of createReadStream(batchFile, { encoding: "utf8", highWaterMark: 1 << 20 })) {
      const text = rest + chunk;
      const end = text.lastIndexOf("\n") + 1;
      this.file.append(text.slice(0, end));
      rest = text.slice(end);
    }
    rmSync(batchFile);
  }

  /** It is also called when the command ends. */
  readonly close = (): void => {
    stdio.off("exit", this.close);
    if (this.folder !== undefined) rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  };
}
