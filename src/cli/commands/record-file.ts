import type { OpenFile } from "../../engine/host.js";
import { isSameFile, OutputFile } from "../../host/files.js";
import type { LiveFlags } from "../live-flags.js";

/** Takes the file of `--record` until the command ends. Call it before reading `--resume`, which may be the same file. */
export function claimRecording(flags: LiveFlags, scenario?: string): OutputFile | undefined {
  const { record, resume, force, load } = flags;
  if (record === undefined) return undefined;
  const continued = resume !== undefined && isSameFile(record, resume);
  return new OutputFile(record, { overwrite: force || continued, inputs: [scenario, ...load] });
}

/** Opens the run. The file keeps what it held until the run has opened, with all the moves that it resumes. */
export async function withRecording<Stage>(
  file: OutputFile | undefined,
  open: (recordTo?: OpenFile) => Promise<Stage>,
): Promise<Stage> {
  const stage = await open(file && { descriptor: file.startDraft(), path: file.path });
  file?.commitDraft();
  return stage;
}
