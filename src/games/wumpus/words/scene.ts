import type { Action, Bounds, ControlGroup, Flourish, Link, Place, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { ALL_ROOMS, AROUND, has, roomsIn, TUNNELS } from "../rules/cave.js";
import { spell } from "../rules/choices.js";
import { EATEN, FELL, GUESSED_WRONG, SHOT_SELF, type WumpusEvent } from "../rules/events.js";
import { GUESS, intentOf, MAX_FLIGHT, SHOOT } from "../rules/intents.js";
import { ARMED, ARROW_FELL, type Notebook, OVER, ROOM, VISITED, type Warning, warningsIn } from "../rules/notebook.js";
import {
  ARROW,
  CREATURE_NAMES,
  FIRST_BAT,
  HELD,
  PIECES,
  PLAYER,
  SECOND_BAT,
  type World,
  WUMPUS,
} from "../rules/world.js";
import { FIGURES } from "./figures.js";

const ROOMS = roomsIn(ALL_ROOMS);

const LINKS: readonly Link[] = ROOMS.flatMap((from) =>
  TUNNELS[from].filter((to) => to > from).map((to) => ({ name: `${from}-${to}`, from, to })),
).map((link, id) => ({ id, ...link }));

const inMiddleRing = (room: number): boolean => room >= 6 && room <= 15;

/**
 * The dodecahedron seen through one face, with room 18 at the top. Rooms 1 to 5 and 16 to 20 are pentagons, each of
 * whose corners lies on a spoke from a room of the zigzag ring between them.
 */
function position(room: number): readonly [number, number] {
  const spoke = inMiddleRing(room) ? room : TUNNELS[room].filter(inMiddleRing)[0];
  const leadsInwards = spoke % 2 === 0;
  const radius = inMiddleRing(room) ? (leadsInwards ? 1.8 : 2.1) : leadsInwards ? 0.85 : 3.05;
  const angle = ((spoke - 9) * Math.PI) / 5;
  const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;
  return [rounded(3 + radius * Math.sin(angle)), rounded(3.05 - radius * Math.cos(angle))];
}

const creature = (id: number): Pick<Token, "name" | "creature"> => ({ name: CREATURE_NAMES[id], creature: id });

/** By piece. */
const LOOKS: readonly Omit<Token, "id" | "place">[] = [
  { ...creature(PLAYER), kind: "player", glyph: "@", figure: "hunter" },
  { ...creature(WUMPUS), kind: "foe", glyph: "W", figure: "beast" },
  { name: "Pit 1", kind: "hazard", glyph: "O", figure: "pit" },
  { name: "Pit 2", kind: "hazard", glyph: "O", figure: "pit" },
  { ...creature(FIRST_BAT), kind: "hazard", glyph: "B", figure: "bat" },
  { ...creature(SECOND_BAT), kind: "hazard", glyph: "B", figure: "bat" },
  { name: "Arrow", kind: "item", glyph: "->", figure: "arrow" },
];

const SIGNS: Readonly<Record<Warning, string>> = { stench: "stench", draft: "draft", bats: "bat" };

const LOSSES: Readonly<Record<number, readonly [text: string, figure: string]>> = {
  [EATEN]: ["Eaten by the Wumpus", "beast"],
  [FELL]: ["Down a pit", "pit"],
  [SHOT_SELF]: ["Hit by the arrow", "arrow"],
  [GUESSED_WRONG]: ["A wrong guess", "beast"],
};

const SHOOTING = "A miss may wake the Wumpus, and a stray arrow can hit you.";
const GUESSING = "A guess ends the game, and a wrong one loses it.";
const WAIT: Action = { label: "Wait", command: "wait" };
const SHOOT_FURTHER: Action = {
  label: "Shoot further...",
  command: "s",
  warning: SHOOTING,
  picks: { prompt: `Choose the arrow's path: up to ${MAX_FLIGHT} rooms.`, most: MAX_FLIGHT, counted: true },
};
const GUESS_ANY: Action = {
  label: "Guess any room...",
  command: "g",
  warning: GUESSING,
  picks: { prompt: "Choose the room where the Wumpus is.", most: 1 },
};

function token(piece: number, place: number, armed: boolean, events: readonly WumpusEvent[]): Token {
  const fatal = piece === PLAYER ? "died" : piece === WUMPUS && "wumpusSlain";
  return {
    id: PIECES[piece],
    ...LOOKS[piece],
    place,
    ...(piece === PLAYER && armed && { note: "holds the arrow", holds: "arrow" }),
    ...(events.some(({ type }) => type === fatal) && { pose: "fallen" }),
  };
}

function momentOf(event: WumpusEvent, place: number): Flourish | undefined {
  switch (event.type) {
    case "snatched":
      return { text: `A bat! Dropped in room ${event.room}`, tone: "odd", figure: "bat", place: event.room };
    case "pickedUp":
      return { text: "The arrow!", tone: "good", figure: "arrow", place: event.room };
    case "arrowFell":
      return { text: "A miss", tone: "odd", figure: "arrow", place: event.room };
    case "wumpusFled":
      return { text: "The Wumpus takes fright!", tone: "odd", figure: "beast", place };
    case "wumpusSlain":
      return { text: "A hit!", tone: "good", figure: "arrow", place: event.room };
    case "lost":
      return {
        text: `${LOSSES[event.cause][0]}. The hunt is lost.`,
        tone: "bad",
        figure: LOSSES[event.cause][1],
        place,
      };
    case "won":
      return { text: "The hunt is won!", tone: "good", figure: "hunter" };
    default:
      return undefined;
  }
}

export function scene({ rooms, notes }: World, viewer: Viewer, bounds?: Bounds): Scene {
  const events = (bounds?.events ?? []) as readonly WumpusEvent[];
  const armed = notes[ARMED] === 1;
  const playing = viewer === "player" && notes[OVER] === 0;
  const shown = viewer === "spectator" ? [...rooms.entries()] : known(notes);
  return {
    shape: "graph",
    look: "cave",
    figures: FIGURES,
    places: ROOMS.map((room) => place(notes, room, viewer, playing)),
    links: LINKS,
    tokens: shown.filter(([, room]) => room !== HELD).map(([piece, room]) => token(piece, room, armed, events)),
    legend: { foe: "Wumpus", hazard: "pit or bat", item: "arrow" },
    status: status(notes),
    actions: playing ? [...(armed ? [SHOOT_FURTHER] : []), GUESS_ANY, WAIT] : [],
    ...(playing && { controls: controls(notes) }),
    moments: events.flatMap((event) => momentOf(event, notes[ROOM]) ?? []),
    focus: notes[ROOM],
  };
}

/** The pieces that the player can place, and their rooms. */
function known(notes: Notebook): [piece: number, room: number][] {
  const player: [number, number] = [PLAYER, notes[ROOM]];
  return notes[ARROW_FELL] === 0 ? [player] : [player, [ARROW, notes[ARROW_FELL]]];
}

function place(notes: Notebook, room: number, viewer: Viewer, playing: boolean): Place {
  const warnings = warningsIn(notes, room);
  return {
    id: room,
    name: String(room),
    at: position(room),
    ...(viewer === "player" && !has(notes[VISITED], room) && { unexplored: true }),
    ...(warnings.length > 0 && { notes: warnings, signs: warnings.map((warning) => SIGNS[warning]) }),
    // A far room has no action, because its first would be a guess, and a stray click would end the game.
    ...(playing && has(AROUND[notes[ROOM]], room) && { actions: nextDoor(room, notes[ARMED] === 1) }),
  };
}

function nextDoor(room: number, armed: boolean): Action[] {
  const action = (label: string, intent: number): Action => ({ label, command: spell(PLAYER, intent) });
  return [
    action(`Move to room ${room}`, room),
    ...(armed ? [{ ...action(`Shoot into room ${room}`, intentOf(SHOOT, room)), warning: SHOOTING }] : []),
    { ...action(`Guess room ${room}`, intentOf(GUESS, room)), warning: GUESSING },
  ];
}

function controls(notes: Notebook): ControlGroup[] {
  const moves = TUNNELS[notes[ROOM]].map((room) => ({
    face: String(room),
    actions: nextDoor(room, false).slice(0, 1),
  }));
  const shoot = { face: "Shoot…", actions: notes[ARMED] === 1 ? [SHOOT_FURTHER] : [] };
  return [
    { title: "Move to room", buttons: [...moves, { face: "Wait", actions: [WAIT] }] },
    { title: "Hunt", buttons: [shoot, { face: "Guess…", actions: [GUESS_ANY] }] },
  ];
}

function status(notes: Notebook): string[] {
  const fallen = notes[ARROW_FELL] === 0 ? "not held" : `in room ${notes[ARROW_FELL]}`;
  return [
    `Room: ${notes[ROOM]}`,
    `Warnings: ${warningsIn(notes).join(", ") || "none"}`,
    `Arrow: ${notes[ARMED] === 1 ? "held" : fallen}`,
  ];
}
