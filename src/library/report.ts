import type { Report as SeatReport } from "../match/protocol.js";

/** One line of `--json`. The library has one seat, from which no digest is kept. */
export interface Report extends SeatReport {
  readonly digest: string;
}
