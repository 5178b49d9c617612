import { NOBODY } from "../core/behaviour.js";
import type { MatchHistory } from "./match-history.js";
import type { MatchPlan, SeatPlan } from "./plan.js";

/** What a seat may know now, beyond what its own creature does. */
export interface Knowledge {
  /** Every event, and prose that tells of everyone. Otherwise it gets what its creature witnessed, as "you". */
  readonly allEvents: boolean;
  readonly metrics: boolean;
  /** The `state` of each report. */
  readonly state: boolean;
  /** The whole scene, the insides of other creatures, and which threads were asked, which can tell who is near. */
  readonly world: boolean;
  readonly recording: boolean;
}

/** The one place that decides what is kept from a seat. Reports, frames and the status all ask it. */
export function knowledgeOf(creature: number, seat: SeatPlan, history: MatchHistory, match: MatchPlan): Knowledge {
  const isSpectator = creature === NOBODY;
  const reveal = seat.reveal === true;
  const world = isSpectator || reveal || history.finished;
  return {
    allEvents: isSpectator,
    metrics: isSpectator || reveal,
    state: reveal,
    world,
    recording: world || match.seen?.includes(match.seed) === true,
  };
}
