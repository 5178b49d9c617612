import { InputError } from "../../core/errors.js";
import { listed } from "../../core/words.js";
import { requirePlayer } from "../../engine/failures.js";
import { programSeat, type SeatPlan } from "../../match/plan.js";
import { playable, seatsNamed } from "../../match/seating.js";
import { DEFAULT_MAX_REFUSALS, locking, type SeatFlag } from "../flags.js";
import type { LiveFlags, Start } from "./live-start.js";

/** Who sits where in `play`, `watch` or `replay`. */
export interface Table {
  /** The people. One who only watches has no creature. */
  readonly viewers: readonly Pick<SeatPlan, "creature" | "name">[];
  readonly bots: readonly { readonly seat: SeatPlan; readonly command: string }[];
}

export function seatFlagsOf({ as, seat = [] }: LiveFlags): SeatFlag[] {
  return [...(as === undefined ? [] : [{ name: as }]), ...seat];
}

/** Flags that make no sense with these seats are refused. */
export function tableOf(mode: string, start: Start, flags: LiveFlags): Table {
  const seats = seatsNamed(start.game, start.scenario, seatFlagsOf(flags));
  const bots = seats.flatMap(({ creature, name, command }) =>
    command === undefined
      ? []
      : { seat: { ...programSeat(creature, DEFAULT_MAX_REFUSALS), name, isBot: true }, command },
  );
  const named = seats.flatMap(({ creature, name, command }) => (command === undefined ? { creature, name } : []));
  if (bots.length > 0 && locking(flags) !== undefined)
    throw new InputError("With --locking or --no-lock each creature has a thread of its own, so none can be a bot's.");
  if (mode !== "play") return { viewers: [{}], bots };
  const viewers = named.length > 0 ? named : usualViewers(start, bots);
  const names = [...viewers, ...bots.map(({ seat }) => seat)].map(({ name }) => name ?? "the player");
  const telling = flags.reveal ? "--reveal" : flags.traceLocks && "--trace-locks";
  if (names.length > 1 && telling)
    throw new InputError(
      `${telling} would show what ${listed(names)} must keep from each other. Record the game, and replay it.`,
    );
  if (viewers.length > 1 && flags.screen)
    throw new InputError(
      "--screen shows one seat. Several people share the scrolling text, or have a page each with --web.",
    );
  return { viewers, bots };
}

/** Those who played the recording that is resumed, or else the usual player, but for any seat that a bot has. */
function usualViewers({ game, scenario, recording }: Start, bots: Table["bots"]): Table["viewers"] {
  const cast = game.cast(scenario.setup);
  const recorded = recording?.seats ?? [];
  if (recorded.length === 0) requirePlayer({ game, cast });
  if (recorded.length === 0 && bots.length === 0) return [{ creature: cast.player }];
  const free = (recorded.length > 0 ? recorded : [cast.player as number])
    .filter((creature) => !bots.some(({ seat }) => seat.creature === creature))
    .flatMap((creature) => playable(game, scenario, creature) ?? []);
  if (free.length > 0) return free.map(({ creature, name }) => ({ creature, name }));
  throw new InputError("A bot has your seat. Take another with --as NAME, or see the bots play with `warren watch`.");
}
