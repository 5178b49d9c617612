import type { Ledger } from "../experiment.js";
import type { Checkpoint, Subject } from "./checkpoint.js";
import { RowFile } from "./row-file.js";
import { checkWritable } from "./writable.js";

interface LedgerFiles {
  readonly out?: { readonly path: string; readonly header: string };
  /** `saved` is what the file holds, if anything. */
  readonly checkpoint?: { readonly path: string; readonly saved: Checkpoint | undefined };
  readonly overwrite: boolean;
}

/** Opens the files of `--out` and `--checkpoint`, or refuses them before either is touched. */
export async function openLedger(subject: Subject, { out, checkpoint, overwrite }: LedgerFiles): Promise<Ledger> {
  if (checkpoint === undefined) return { rows: out && RowFile.create(out.path, out.header, overwrite) };
  const { checkSubject, writeCheckpoint } = await import("./checkpoint.js");
  const { path, saved } = checkpoint;
  if (saved !== undefined) checkSubject(path, saved, subject);
  else if (out !== undefined) checkWritable(out.path, overwrite);
  // The checkpoint comes first, so that no kill can leave rows that the same command would refuse to go on with.
  writeCheckpoint(path, { ...subject, parts: saved?.parts ?? [], rows: saved?.rows });
  return {
    rows: out && RowFile.resume(out.path, out.header, saved?.rows, overwrite),
    earlier: saved?.parts,
    save: (progress) => writeCheckpoint(path, { ...subject, ...progress }),
  };
}
