const POLL_MS = 100;

/**
 * Calls `onHang`, once, when `progress` has given the same value for too long. Undefined means that nothing is being
 * waited for. It counts polls and not wall time, so a suspended process is no hang. Returns its stop function.
 */
export function watchForHang(
  progress: () => string | undefined,
  patienceMs: number | (() => number),
  onHang: (waitedMs: number) => void,
): () => void {
  let last: string | undefined;
  let stalledMs = 0;
  const timer = setInterval(() => {
    const now = progress();
    stalledMs = now !== undefined && now === last ? stalledMs + POLL_MS : 0;
    last = now;
    const limitMs = typeof patienceMs === "number" ? patienceMs : patienceMs();
    if (stalledMs < limitMs) return;
    clearInterval(timer);
    onHang(limitMs);
  }, POLL_MS);
  return () => clearInterval(timer);
}
