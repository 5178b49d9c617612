import { NOBODY } from "../core/behaviour.js";
import type { MatchHistory } from "./match-history.js";
import { isShared, type MatchPlan, type SeatPlan } from "./plan.js";

/** What a seat may know now, beyond what its own creature does. */
export interface Knowledge {
  /** Every event, and prose that tells of everyone. Otherwise it gets what its creature witnessed, as "you". */
  readonly allEvents: boolean;
  /** The events behind its prose. */
  readonly events: boolean;
  readonly metrics: boolean;
  /** The `state` of each report. */
  readonly state: boolean;
  /**
   * The whole scene and a search of it, the insides of other creatures, and which threads were asked, which can tell
   * who is near.
   */
  readonly world: boolean;
  /** All the dice follow from the seed, and a digest can be tried against guesses of the seed or of others' moves. */
  readonly seed: boolean;
  readonly digest: boolean;
  readonly recording: boolean;
  /** The values of the scenario's options, which may say what is hidden where. */
  readonly options: boolean;
  /** The words for a failure or a broken invariant, which name the seed, and may quote any state or a bot's output. */
  readonly faults: boolean;
}

/** The one place that decides what is kept from a seat. Reports, frames and the status all ask it. */
export function knowledgeOf(creature: number, seat: SeatPlan, history: MatchHistory, match: MatchPlan): Knowledge {
  const isSpectator = creature === NOBODY;
  const isRival = !isSpectator && (seat.isBot === true || isShared(match));
  const isInTheDark = isRival && !history.finished;
  const reveal = seat.reveal === true && !isRival;
  const world = isSpectator || reveal || history.finished;
  const tookOver = (seat.creature ?? NOBODY) === NOBODY;
  return {
    allEvents: isSpectator,
    events: !(isInTheDark && history.run.game.seats?.hidesEvents),
    metrics: isSpectator || reveal,
    state: reveal,
    world,
    seed: !isInTheDark && !match.seedLeadsOn,
    digest: !isInTheDark,
    options: !isInTheDark,
    faults: !isRival,
    recording: world || tookOver || (!isRival && match.seen?.includes(match.seed) === true),
  };
}
