import { NOBODY } from "../../../core/behaviour.js";
import type { Passage, Viewer } from "../../../core/telling.js";
import { rowsAround } from "../../../core/viewport.js";
import { grouped, listed } from "../../../core/words.js";
import { HEADINGS, waysIn } from "../rules/compass.js";
import type { RaceEvent } from "../rules/events.js";
import { CARROT, MOUNTAIN, pointOf, squareName, type World } from "../rules/world.js";

/** The most squares printed each way. So many columns fit in 80 characters. */
const MAX_SIDE = 10;
const CELL_WIDTH = 7;

/** What happened, in words. Others' plain steps are left to the picture. */
export function news(world: World, { kind, viewer, tick, events, outcome, idle }: Passage<RaceEvent>): string {
  const you = viewer === "player" ? world.setup.human : NOBODY;
  if (tick === 0) return introduction(world, you).join("\n");
  const lines = events.flatMap((event) => sentence(world, event, events, you));
  if (you === NOBODY || outcome !== null) return lines.join("\n");
  const yours = events.filter((event) => "runner" in event && event.runner === you);
  if (yours.some(({ type }) => type === "eliminated")) lines.push("The race goes on without you.");
  else if (yours.length === 0 && !idle && kind === "tick" && world.isRacing(you)) lines.unshift("You wait.");
  return lines.join("\n");
}

export function picture(world: World, { viewer, outcome }: Passage<RaceEvent>): string {
  return outcome === null ? situation(world, viewer) : drawBoard(world);
}

/** The board and, for a player, what it can do. */
export function situation(world: World, viewer: Viewer): string {
  const { human } = world.setup;
  if (viewer === "spectator" || !world.isRacing(human)) return drawBoard(world);
  const ways = waysIn(world.openWays(human)).map((way) => HEADINGS[way].command);
  const choices = ways.length > 0 ? `You can go ${listed(ways, "or")}.` : "You are boxed in, and can only wait.";
  const machine = world.canFire(human) ? ' The time machine is charged: add "shift" to fire it.' : "";
  return `${drawBoard(world)}\n${choices}${machine}`;
}

function introduction({ setup }: World, you: number): string[] {
  const named = setup.runners.map(({ letter, title }) => (title === letter ? letter : `${title} (${letter})`));
  const lines = [
    `${listed(named)} ${named.length === 1 ? "races" : "race"} on Planet X.`,
    "The first to carry a carrot (C) to the mountain (F) wins.",
  ];
  if (setup.martian !== NOBODY) {
    const { title } = setup.runners[setup.martian];
    lines.push(`${title} eliminates whoever is in the way.`);
    if (setup.shiftEvery > 0) lines.push(`${title} also has a time machine that moves the mountain.`);
  }
  if (you !== NOBODY) lines.push(`You are ${named[you]}. Type "help" for the commands.`);
  return lines;
}

function sentence(world: World, event: RaceEvent, tick: readonly RaceEvent[], you: number): string[] {
  const { setup } = world;
  const name = (runner: number): string => (runner === you ? "you" : setup.runners[runner].title);
  const does = (runner: number, verb: string): string => (runner === you ? `You ${verb}` : `${name(runner)} ${verb}s`);
  const at = (square: number): string => squareName(setup, square);
  switch (event.type) {
    case "moved": {
      if (event.runner !== you) return [];
      const [x, y] = pointOf(setup, event.from);
      const [toX, toY] = pointOf(setup, event.place);
      const heading = HEADINGS.find(({ dx, dy }) => x + dx === toX && y + dy === toY);
      return [`You go ${heading?.name ?? `to ${at(event.place)}`}.`];
    }
    case "blocked": {
      const rival = tick.find((other) => other.type === "moved" && other.place === event.place);
      const who = rival?.type === "moved" ? name(rival.runner) : "Someone";
      return event.runner === you ? [`${who} gets to ${at(event.place)} first, so you stay where you are.`] : [];
    }
    case "pickedUp":
      return [`${does(event.runner, "pick")} up the carrot at ${at(event.place)}.`];
    case "caught":
      return [`${does(event.by, "eliminate")} ${name(event.runner)} at ${at(event.place)}!`];
    case "eliminated":
      return [];
    case "robbed": {
      const whose = event.runner === you ? "your" : `${name(event.runner)}'s`;
      return [`${does(event.by, "steal")} ${whose} carrot.`];
    }
    case "shifted": {
      const effect =
        event.place === event.from
          ? ", but the mountain has nowhere to go"
          : `: the mountain moves from ${at(event.from)} to ${at(event.place)}`;
      return [`${does(setup.martian, "fire")} the time machine${effect}.`];
    }
    case "won":
      return [
        `${does(event.runner, "climb")} the mountain with a carrot and ${event.runner === you ? "win" : "wins"}!`,
      ];
  }
}

/** The square to keep in sight: the player's or, once it is out, that of the martian who caught it. */
export function focusOf(world: World): number {
  const { human, martian } = world.setup;
  return Math.max(0, world.at[world.isRacing(human) ? human : martian]);
}

/** "B", or "B(C)" for a carrier. */
export function glyphOf({ setup, carried }: World, runner: number): string {
  return `${setup.runners[runner].letter}${carried[runner] > 0 ? "(C)" : ""}`;
}

function drawBoard(world: World): string {
  const { setup } = world;
  const block = rowsAround(setup.width, setup.height, focusOf(world), MAX_SIDE, MAX_SIDE);
  const [left, top] = pointOf(setup, block[0][0]);
  const margin = String(top + block.length - 1).length + 2;
  const columns = block[0].map((_, x) => String(left + x));
  const rows = block.map((row) => row.map((square) => drawSquare(world, square)));
  const cellWidth = Math.max(CELL_WIDTH, ...[...columns, ...rows.flat()].map(({ length }) => length + 1));
  const line = (label: string, cells: readonly string[]): string =>
    `${label.padStart(margin)}  ${cells.map((cell) => cell.padEnd(cellWidth)).join("")}`.trimEnd();
  const lines = rows.map((row, y) => line(String(top + y), row));
  if (columns.length * rows.length < world.board.length) {
    const whole = `${grouped(setup.width)} by ${grouped(setup.height)}`;
    lines.push(`Part of a board of ${whole}. The mountain is at ${squareName(setup, world.mountain[0])}.`);
  }
  return [line("", columns), ...lines].join("\n");
}

/** Runners are looked up by where they stand, so that a square which two of them share shows both. */
function drawSquare(world: World, square: number): string {
  const things = [...world.at.keys()].flatMap((runner) =>
    world.at[runner] === square ? [glyphOf(world, runner)] : [],
  );
  if (world.board[square] & CARROT) things.push("C");
  if (world.board[square] & MOUNTAIN) things.push("F");
  return things.join("+") || ".";
}
