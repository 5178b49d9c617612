import { aligned, listed } from "../../../core/words.js";
import type { Knowledge, Odds } from "../behaviours/odds.js";
import { BATS_AHEAD, CERTAIN, GOOD_SHOT, NO_WAY, Plan, SAFE_WAY } from "../behaviours/plan.js";
import { ALL_ROOMS, roomsIn, TUNNELS } from "../rules/cave.js";
import { spell } from "../rules/choices.js";
import { roomOf, SHOOT, verbOf } from "../rules/intents.js";
import { ROOM, VISITED } from "../rules/notebook.js";
import { PLAYER } from "../rules/world.js";

/** More candidates than this are counted, not listed. */
const MAX_LISTED = 6;

/** The logician's reasoning, for a human: what is known, the odds through each tunnel, and what it would do. */
export function advice(knowledge: Knowledge): string[] {
  const plan = new Plan();
  plan.make(knowledge);
  const { odds } = plan;
  const rooms = roomsIn(ALL_ROOMS);
  const pits = rooms.filter((room) => odds.pit[room] === 1);
  const unseen = roomsIn(ALL_ROOMS & ~knowledge.notes[VISITED]);
  const clear = unseen.filter((room) => odds.pit[room] === 0 && odds.wumpus[room] === 0);
  return [
    whereabouts(roomsIn(odds.lairs)),
    ...(pits.length > 0 ? [`There is a pit in ${named(pits, "and")}.`] : []),
    ...(clear.length > 0 ? [`Not yet visited, and free of pits and the Wumpus: ${named(clear, "and")}.`] : []),
    ...tunnelTable(odds, TUNNELS[knowledge.notes[ROOM]]),
    `Try ${spell(PLAYER, plan.advised).toUpperCase()}: ${reason(plan)}`,
  ];
}

function named(rooms: readonly number[], conjunction: string): string {
  return `${rooms.length > 1 && conjunction === "and" ? "rooms" : "room"} ${listed(rooms.map(String), conjunction)}`;
}

function whereabouts(lairs: readonly number[]): string {
  if (lairs.length > MAX_LISTED) return `The Wumpus could be in any of ${lairs.length} rooms.`;
  return `The Wumpus is in ${named(lairs, "or")}.`;
}

function tunnelTable({ pit, wumpus, bat, death }: Odds, tunnels: readonly number[]): string[] {
  const rows = tunnels.map((room) => [
    String(room),
    ...[pit, wumpus, bat].map((chances) => percent(chances[room])),
    death[room] === 0 ? "safe" : percent(death[room]),
  ]);
  return aligned([["Room", "Pit", "Wumpus", "Bat", "Death"], ...rows], [0, 1, 2, 3, 4]).map((line) => `  ${line}`);
}

/** Only a certainty is rounded to 0% or 100%. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  return `${Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
}

function reason({ verdict, intent, goal, chance, odds }: Plan): string {
  switch (verdict) {
    case CERTAIN:
      return verbOf(intent) === SHOOT ? "that shot cannot miss." : "that guess cannot be wrong.";
    case GOOD_SHOT:
      return `it hits ${percent(chance)} of the time, and a miss risks less than a walk.`;
    case NO_WAY:
      return `it is right ${percent(chance)} of the time, and every useful walk is worse.`;
    case BATS_AHEAD:
      return "the bats may move on.";
    case SAFE_WAY:
      if (intent === goal) return "it is safe, and will tell you more.";
      return `it is a safe way towards room ${goal}, which will tell you more.`;
    default:
      if (odds.death[roomOf(intent, 0)] === 0) return `it is safe, and leads towards room ${goal}, the best gamble.`;
      return "it is the least risk for what there is to learn.";
  }
}
