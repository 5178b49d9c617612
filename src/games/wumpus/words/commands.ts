import { STAY } from "../../../core/behaviour.js";
import { type Commands, type Reply, refuse } from "../../../core/commands.js";
import { listed, nearest, quote } from "../../../core/words.js";
import { AROUND, has, isRoom, TUNNELS } from "../rules/cave.js";
import { legal, spell } from "../rules/choices.js";
import { GUESS, intentOf, MAX_FLIGHT, SHOOT } from "../rules/intents.js";
import { ARMED, ROOM } from "../rules/notebook.js";
import { canStand, rearrange } from "../rules/placing.js";
import { ARROW, PIECES, type World } from "../rules/world.js";
import { advice } from "../solver/advice.js";
import { withSurroundings } from "./narration.js";
import { annotate, cheatPage, directionsPage, mapPage } from "./pages.js";

// People script against these, so they must not change.
const SHOOT_PROMPT =
  "Enter the number of rooms (1..3) into which you want to shoot, followed by the rooms themselves: ";
const RESET_HEADING = "Enter the room locations (1..20) for player, wumpus, pit1, pit2, bats1, bats2, and arrow: ";

type Reader = (world: World, answers: readonly string[]) => Reply;

const question = (prompt: string): Reply => ({ kind: "question", prompt });
const moveOf = (intent: number): Reply => ({ kind: "move", intent });
const isNumber = (word: string): boolean => /^[+-]?\d+$/.test(word);

/** Reads one number for each prompt, asking for the first that is missing. `then` judges them once all are in. */
function numbers(answers: readonly string[], prompts: readonly string[], then: (values: number[]) => Reply): Reply {
  const word = answers.slice(0, prompts.length).find((answer) => !isNumber(answer));
  if (word !== undefined) return refuse(`${quote(word)} is not a room's number. The rooms are 1 to 20.`);
  if (answers.length < prompts.length) return question(prompts[answers.length]);
  if (answers.length === prompts.length) return then(answers.map(Number));
  const rest = answers.slice(prompts.length);
  if (!READERS.has(rest[0])) return refuse(`The command was whole before ${quote(rest[0])}, which starts no other.`);
  return { ...then(answers.slice(0, prompts.length).map(Number)), rest: rest.join(" ") };
}

function noSuchRoom(answer: string): string {
  return `There is no room ${answer.length > 12 ? quote(answer) : answer}. The rooms are 1 to 20.`;
}

const move: Reader = ({ notes }, answers) => {
  const here = notes[ROOM];
  return numbers(answers, [`Enter the room to move to (${listed(TUNNELS[here].map(String), "or")}): `], ([room]) => {
    if (has(AROUND[here], room)) return moveOf(room);
    if (room === here) return refuse("You are there already.");
    return refuse(isRoom(room) ? `No tunnel leads from here to room ${room}.` : noSuchRoom(answers[0]));
  });
};

/** "2-3-4" is a list of rooms. Where a count is due, it gives its own. */
function withPathsSpelt(words: readonly string[]): string[] {
  return words.flatMap((word, position) => {
    if (!/^\d+(-\d+)+$/.test(word)) return [word];
    const rooms = word.split("-");
    return position === 0 ? [String(rooms.length), ...rooms] : rooms;
  });
}

const shoot: Reader = ({ notes }, words) => {
  if (notes[ARMED] === 0) return moveOf(intentOf(SHOOT));
  const [count, ...answers] = withPathsSpelt(words);
  if (count === undefined) return question(SHOOT_PROMPT);
  const length = Number(count);
  if (!isNumber(count) || length < 1 || length > MAX_FLIGHT) {
    if (count !== words[0]) return refuse(`An arrow flies through at most ${MAX_FLIGHT} rooms, not ${count}.`);
    return refuse(`First say through how many rooms to shoot: 1, 2 or 3, not ${quote(count)}.`);
  }
  const prompts = Array.from({ length }, (_, i) => `Enter room ${i + 1} of ${length}: `);
  return numbers(answers, prompts, (rooms) => {
    const bad = rooms.findIndex((room) => !isRoom(room));
    return bad < 0 ? moveOf(intentOf(SHOOT, ...rooms)) : refuse(noSuchRoom(answers[bad]));
  });
};

const guess: Reader = (_, answers) =>
  numbers(answers, ["Enter the room (1..20) in which you think the Wumpus is: "], ([room]) =>
    isRoom(room) ? moveOf(intentOf(GUESS, room)) : refuse(noSuchRoom(answers[0])),
  );

const RESET_PROMPTS = PIECES.map(
  (name, piece) => `${piece === 0 ? `${RESET_HEADING}\n` : ""}Enter the new room number for ${name}: `,
);

const reset: Reader = (_, answers) =>
  numbers(answers, RESET_PROMPTS, (rooms) => {
    const bad = rooms.findIndex((room, piece) => !canStand(piece, room));
    if (bad < 0) return { kind: "edit", values: rooms };
    const held = bad === ARROW ? " With -1 you hold it." : "";
    return refuse(`Nothing was moved, because of ${PIECES[bad]}. ${noSuchRoom(answers[bad])}${held}`);
  });

function alone(reply: (world: World) => Reply): Reader {
  return (world, answers) => numbers(answers, [], () => reply(world));
}

function page(lines: (world: World) => string[], assists = false): Reader {
  return alone((world) => ({ kind: "query", text: lines(world).join("\n"), pauses: true, assists }));
}

const directions: Reader = alone(({ habits }) => ({
  kind: "query",
  text: directionsPage(habits).join("\n"),
  pauses: true,
  isHelp: true,
}));

/** Each command's key, then the words that do for it. */
const COMMANDS: readonly (readonly [spellings: string, read: Reader])[] = [
  ["m move go", move],
  ["s shoot", shoot],
  ["g guess", guess],
  ["wait", alone(() => moveOf(STAY))],
  ["r reset", reset],
  ["c cheat", page(({ rooms }) => cheatPage(rooms), true)],
  ["h hint", page(advice, true)],
  ["d directions help ?", directions],
  ["p print map", page(({ notes }) => mapPage(notes[ROOM]))],
  ["l look", alone(() => ({ kind: "query", text: "You peer into the dark." }))],
  ["x exit quit", alone(() => ({ kind: "quit" }))],
];

const READERS = new Map(COMMANDS.flatMap(([spellings, read]) => spellings.split(" ").map((verb) => [verb, read])));
const WORDS = [...READERS.keys()].filter((word) => word.length > 2);

function unknown(verb: string): Reply {
  const meant = nearest(verb, WORDS);
  const help = meant === undefined ? "Use M, S, G, R, C, H, P, X, or D for directions." : `Did you mean "${meant}"?`;
  return refuse(`There is no command ${quote(verb)}. ${help}`);
}

function interpret(world: World, line: string): Reply {
  // The first answer may touch its key, as in "m9".
  const [verb = line, ...answers] = line.replace(/\b([a-z]+)(?=[+-]?\d)/g, "$1 ").match(/[^\s,]+/g) ?? [];
  const reply = isNumber(verb)
    ? move(world, [verb, ...answers])
    : (READERS.get(verb)?.(world, answers) ?? unknown(verb));
  if (reply.kind === "query" && reply.isHelp) return reply;
  return "text" in reply ? { ...reply, text: withSurroundings(world.notes, [reply.text]) } : reply;
}

export const commands: Commands<World> = {
  interpret,
  legal,
  spell: (_, creature, intent) => spell(creature, intent),
  completions: ({ notes }) => [...WORDS, ...TUNNELS[notes[ROOM]].map((room) => `move ${room}`)],
  edit: rearrange,
  annotate,
  prompt: (ticksSpent) => `${ticksSpent + 1}. Enter your move (or 'D' for directions): `,
  reminder: ({ notes }) => withSurroundings(notes, []),
  farewell: "Exiting Program ...",
};
