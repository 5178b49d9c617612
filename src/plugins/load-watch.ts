import { runInNewContext } from "node:vm";
import { isMainThread } from "node:worker_threads";
import { wrap } from "comlink";
import { NOBODY } from "../core/behaviour.js";
import {
  HEARTBEAT_CREATURE,
  HEARTBEAT_PULSE,
  LOADING,
  newHeartbeat,
  watchHeartbeat,
} from "../engine/threads/heartbeat.js";
import { ownHeartbeat, threads } from "../host/threads.js";

const INTERRUPTED = 130;

/** Runs the bodies of users' files. It fails, or its thread's supervisor does, if they hang or end the process. */
export async function loadWatched<Result>(load: () => Promise<Result>, patienceMs: number): Promise<Result> {
  if (isMainThread) return loadUnsupervised(load, patienceMs);
  showLoading(true);
  return load().finally(() => showLoading(false));
}

/** Nothing can stop the main thread if it spins after an `await`, so a supervised thread tries such files first. */
export async function rehearse(paths: readonly string[], patienceMs: number): Promise<void> {
  const heartbeat = newHeartbeat();
  const thread = threads.spawn("rehearsal", heartbeat);
  let stopWatching = (): void => {};
  const hung = new Promise((_, reject) => {
    stopWatching = watchHeartbeat(
      () => heartbeat,
      patienceMs,
      (cause) => reject(new Error(`it hung: ${cause}`)),
    );
  });
  // The main thread meets any other fault for itself.
  const tried = wrap<(paths: readonly string[]) => void>(thread.endpoint)(paths).catch(() => {});
  try {
    await Promise.race([tried, thread.exited, hung]);
  } finally {
    stopWatching();
    thread.terminate();
  }
}

function showLoading(isLoading: boolean): void {
  ownHeartbeat[HEARTBEAT_CREATURE] = isLoading ? LOADING : NOBODY;
  // A pulse of 0 says that the thread is still starting.
  if (ownHeartbeat[HEARTBEAT_PULSE] !== 0) ownHeartbeat[HEARTBEAT_PULSE]++;
}

async function loadUnsupervised<Result>(load: () => Promise<Result>, patienceMs: number): Promise<Result> {
  const { exit } = process;
  process.exit = (status) => {
    if (status === INTERRUPTED) exit(status);
    throw new Error("it called process.exit.");
  };
  try {
    return await runInNewContext("load()", { load }, { timeout: Math.ceil(patienceMs) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error(`it hung: it gave no answer for ${patienceMs / 1000} s.`);
  } finally {
    process.exit = exit;
  }
}
