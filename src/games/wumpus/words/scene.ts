import type { Action, Link, Place, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { ALL_ROOMS, AROUND, has, roomsIn, TUNNELS } from "../rules/cave.js";
import { spell } from "../rules/choices.js";
import { GUESS, intentOf, SHOOT } from "../rules/intents.js";
import { ARMED, ARROW_FELL, type Notebook, OVER, ROOM, VISITED, warningsIn } from "../rules/notebook.js";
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
  { ...creature(PLAYER), kind: "player", glyph: "@" },
  { ...creature(WUMPUS), kind: "foe", glyph: "W" },
  { name: "Pit 1", kind: "hazard", glyph: "O" },
  { name: "Pit 2", kind: "hazard", glyph: "O" },
  { ...creature(FIRST_BAT), kind: "hazard", glyph: "B" },
  { ...creature(SECOND_BAT), kind: "hazard", glyph: "B" },
  { name: "Arrow", kind: "item", glyph: "->" },
];

function token(piece: number, place: number, armed: boolean): Token {
  return { id: PIECES[piece], ...LOOKS[piece], place, ...(piece === PLAYER && armed && { note: "holds the arrow" }) };
}

export function scene({ rooms, notes }: World, viewer: Viewer): Scene {
  const armed = notes[ARMED] === 1;
  const playing = viewer === "player" && notes[OVER] === 0;
  const shown = viewer === "spectator" ? [...rooms.entries()] : known(notes);
  return {
    shape: "graph",
    places: ROOMS.map((room) => place(notes, room, viewer, playing)),
    links: LINKS,
    tokens: shown.filter(([, room]) => room !== HELD).map(([piece, room]) => token(piece, room, armed)),
    legend: { foe: "Wumpus", hazard: "pit or bat", item: "arrow" },
    status: status(notes),
    actions: playing ? questions(armed) : [],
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
    ...(warnings.length > 0 && { notes: warnings }),
    // A far room has no action, because its first would be a guess, and a stray click would end the game.
    ...(playing && has(AROUND[notes[ROOM]], room) && { actions: nextDoor(room, notes[ARMED] === 1) }),
  };
}

function nextDoor(room: number, armed: boolean): Action[] {
  const action = (label: string, intent: number): Action => ({ label, command: spell(PLAYER, intent) });
  return [
    action(`Move to room ${room}`, room),
    ...(armed ? [action(`Shoot into room ${room}`, intentOf(SHOOT, room))] : []),
    action(`Guess room ${room}`, intentOf(GUESS, room)),
  ];
}

/** Commands that go on to ask for their rooms. */
function questions(armed: boolean): Action[] {
  return [
    ...(armed ? [{ label: "Shoot further...", command: "s" }] : []),
    { label: "Guess any room...", command: "g" },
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
