import { existsSync, realpathSync, renameSync, rmSync } from "node:fs";
import type { OpenFile } from "../../engine/host.js";
import type { LiveStage } from "../../engine/session/live-stage.js";
import { createFile, isSameFile } from "../../host/files.js";
import type { LiveFlags } from "../live-flags.js";

/** Opens the run. A recording that takes a file's place is written beside it until the run has opened. */
export async function withRecording(
  { record: path, resume, force }: LiveFlags,
  open: (recordTo?: OpenFile) => Promise<LiveStage>,
): Promise<LiveStage> {
  if (path === undefined) return open();
  const fresh = !existsSync(path);
  const continued = resume !== undefined && isSameFile(path, resume);
  const written = continued ? `${realpathSync(path)}.${process.pid}.part` : path;
  const descriptor = createFile(written, force === true);
  try {
    const stage = await open({ descriptor, path });
    if (continued) renameSync(written, realpathSync(path));
    return stage;
  } catch (error) {
    if (fresh || continued) rmSync(written, { force: true });
    throw error;
  }
}
