const POLL_MS = 100;

export const DEFAULT_PATIENCE_MS = 5000;

/**
 * Calls `onHang`, once, when `progress` has given the same value for `patienceMs`. Undefined means that nothing is
 * being waited for. It counts polls and not wall time, so a suspended process is no hang. Returns its stop function.
 */
export function watchForHang(progress: () => string | undefined, patienceMs: number, onHang: () => void): () => void {
  let last: string | undefined;
  let stalledMs = 0;
  const timer = setInterval(() => {
    const now = progress();
    stalledMs = now !== undefined && now === last ? stalledMs + POLL_MS : 0;
    last = now;
    if (stalledMs < patienceMs) return;
    clearInterval(timer);
    onHang();
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}
