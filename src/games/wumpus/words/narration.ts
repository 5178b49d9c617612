import type { Passage } from "../../../core/telling.js";
import { listed } from "../../../core/words.js";
import { TUNNELS } from "../rules/cave.js";
import { BY_GUESS, EATEN, FELL, GUESSED_WRONG, SHOT_SELF, type WumpusEvent } from "../rules/events.js";
import { NEWS, type Notebook, ROOM, type Warning, warningsIn } from "../rules/notebook.js";
import { ARROW, BATS1, BATS2, HELD, PIT1, PIT2, PLAYER, type World, WUMPUS } from "../rules/world.js";

/** Each warning as the player is told it, and as a spectator is. */
const SENSATIONS: Readonly<Record<Warning, readonly [string, string]>> = {
  stench: ["You smell a stench.", "smells a stench"],
  draft: ["You feel a draft.", "feels a draft"],
  bats: ["You hear bats.", "hears bats"],
};

const LOSSES: Readonly<Record<number, readonly [string, string]>> = {
  [EATEN]: ["It is hungry, and quicker than you. You have lost.", "The Wumpus kills the player. The game is lost."],
  [FELL]: ["The floor is not there: you fall into a pit. You have lost.", "The player falls into a pit and loses."],
  [SHOT_SELF]: ["That is your own room, and it hits you. You have lost.", "The arrow hits the player, who loses."],
};

/** Some lines, and then what the player is told before every prompt. */
export function withSurroundings(notes: Notebook, lines: readonly string[]): string {
  return [
    ...lines,
    `You are in room ${notes[ROOM]}.`,
    `Tunnels lead to ${listed(TUNNELS[notes[ROOM]].map(String))}.`,
    ...warningsIn(notes).map((warning) => SENSATIONS[warning][0]),
  ].join("\n");
}

export function narrate(world: World, passage: Passage<WumpusEvent>): string {
  return passage.viewer === "player" ? toPlayer(world, passage) : toSpectator(world, passage);
}

function toPlayer({ rooms, notes }: World, { events, outcome, idle }: Passage<WumpusEvent>): string {
  const lines = events.flatMap((event) => experienced(event, rooms) ?? []);
  if (outcome !== null) return lines.join("\n");
  return idle && notes[NEWS] === 0 ? "" : withSurroundings(notes, lines);
}

function experienced(event: WumpusEvent, rooms: Int32Array): string | undefined {
  switch (event.type) {
    case "started":
      return "Somewhere in this cave a Wumpus is asleep. Shoot it, or name its room.";
    case "placed":
      return "Everything is where you put it.";
    case "snatched":
      return `A bat seizes you in room ${event.from}, drops you in room ${event.room} and flaps away.`;
    case "pickedUp":
      return "You find the arrow and pick it up.";
    case "noArrow":
      return "You have no arrow to shoot, and the move is wasted.";
    case "guessed":
      return `You declare that the Wumpus is in room ${event.room}.`;
    case "wumpusWoke":
      return "The clatter wakes the Wumpus, and it moves.";
    case "wumpusMet":
      return `You are face to face with the Wumpus in room ${event.room}!`;
    case "wumpusFled":
      return "It takes fright and bolts down a tunnel.";
    case "lost":
      if (event.cause === GUESSED_WRONG) return `It is not there, but in room ${rooms[WUMPUS]}. You have lost.`;
      return LOSSES[event.cause][0];
    case "won":
      return event.means === BY_GUESS ? "So it is. You have won!" : "You have won!";
    default:
      return flight(event);
  }
}

/** The arrow's flight reads the same to everyone. */
function flight(event: WumpusEvent): string | undefined {
  switch (event.type) {
    case "arrowFlew":
      if (event.room === event.aimed) return `The arrow flies into room ${event.room}.`;
      return `The arrow finds no tunnel to room ${event.aimed}, and ricochets into room ${event.room}.`;
    case "arrowFell":
      return "It hits nothing, and falls there.";
    case "wumpusSlain":
      return "It strikes the Wumpus dead.";
    default:
      return undefined;
  }
}

function toSpectator({ rooms, notes }: World, { kind, events, outcome }: Passage<WumpusEvent>): string {
  const lines = kind === "tick" ? events.flatMap((event) => observed(event, rooms) ?? []) : layout(rooms);
  if (events[0]?.type === "arrowFlew") lines.unshift("The player shoots.");
  const sensed = warningsIn(notes).map((warning) => SENSATIONS[warning][1]);
  if (outcome === null && lines.length > 0 && sensed.length > 0) lines.push(`The player ${listed(sensed)}.`);
  return lines.join("\n");
}

function layout(rooms: Int32Array): string[] {
  const arrow = rooms[ARROW] === HELD ? "The player holds the arrow." : `The arrow lies in ${rooms[ARROW]}.`;
  return [
    `The player is in room ${rooms[PLAYER]}, and the Wumpus in room ${rooms[WUMPUS]}.`,
    `Pits are in ${rooms[PIT1]} and ${rooms[PIT2]}, bats in ${rooms[BATS1]} and ${rooms[BATS2]}. ${arrow}`,
  ];
}

function observed(event: WumpusEvent, rooms: Int32Array): string | undefined {
  switch (event.type) {
    case "walked":
      return `The player walks from room ${event.from} to room ${event.room}.`;
    case "snatched":
      return `A bat seizes the player and drops them in room ${event.room}.`;
    case "pickedUp":
      return "The player picks up the arrow.";
    // Shooting with no arrow is the only way to let a move pass, and so it is how the logician waits.
    case "noArrow":
      return "The player waits.";
    case "guessed":
      return `The player guesses that the Wumpus is in room ${event.room}.`;
    case "wumpusWoke":
      return "The Wumpus wakes.";
    case "wumpusMet":
      return `The player and the Wumpus meet in room ${event.room}.`;
    case "wumpusFled":
      return "The Wumpus takes fright.";
    case "wumpusMoved":
      return `It moves from room ${event.from} to room ${event.room}.`;
    case "batSpared":
      return `Bat ${event.bat} hangs there, and leaves the player alone.`;
    case "batSettled":
      return `Bat ${event.bat} settles in room ${event.room}.`;
    case "batFlitted":
      return `Bat ${event.bat} flits from room ${event.from} to room ${event.room}.`;
    case "lost":
      if (event.cause === GUESSED_WRONG)
        return `The guess is wrong: the Wumpus was in room ${rooms[WUMPUS]}. The game is lost.`;
      return LOSSES[event.cause][1];
    case "won":
      return event.means === BY_GUESS ? "The guess is right. The game is won." : "The game is won.";
    default:
      return flight(event);
  }
}
