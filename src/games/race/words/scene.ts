import type { Action, Bounds, ControlGroup, Flourish, Landmark, Place, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { squaresToShow } from "../../../core/viewport.js";
import { capitalised, counted, listed } from "../../../core/words.js";
import { FIRE, fires, HEADINGS, wayOf, waysOn } from "../rules/compass.js";
import type { RaceEvent } from "../rules/events.js";
import { pointOf, squareName, type World } from "../rules/world.js";
import { ownsMachine } from "../setup.js";
import { commands } from "./commands.js";
import { FIGURES } from "./figures.js";
import { focusOf, glyphOf } from "./narration.js";

/** By way. The selector asks for text, and not for an emoji. */
const ARROWS = ["Wait", ..."↑↗→↘↓↙←↖"].map((face, way) => (way === 0 ? face : `${face}\ufe0e`));
/** By runner, round and round. */
const SUITS = ["#3fb6f2", "#b98cf5", "#ffd23f", "#45d08b", "#ff8fc7", "#f2f2f2"];
const MARTIAN = { figure: "tripod", colour: "#dc4437" };

export function scene(world: World, viewer: Viewer, bounds: Bounds): Scene {
  const { around, events, search } = bounds;
  const { setup, board } = world;
  const focus = focusOf(world);
  const middle = around !== undefined && around >= 0 && around < board.length ? around : focus;
  const squares = squaresToShow(board.length, setup.width, middle, bounds);
  const shown = new Set(squares);
  const actions = viewer === "player" ? actionsBySquare(world) : new Map<number, Action[]>();
  const own = world.at[setup.human];
  const on = (square: number): { actions?: Action[] } =>
    square !== own && actions.has(square) ? { actions: actions.get(square) } : {};
  return {
    shape: "grid",
    look: "planet",
    figures: FIGURES,
    places: squares.map((id): Place => ({ id, name: squareName(setup, id), at: pointOf(setup, id), ...on(id) })),
    links: [],
    tokens: tokens(world, viewer, shown).map((token) => ({
      ...token,
      ...plightOf(token, (events ?? []) as RaceEvent[]),
      ...on(token.place),
    })),
    legend: { friend: "runner", foe: "martian", item: "carrot", goal: "mountain" },
    status: status(world),
    actions: actions.get(own) ?? [],
    ...(viewer === "player" && { controls: controls(world) }),
    ...(events && { moments: (events as RaceEvent[]).flatMap((event) => momentOf(world, viewer, event) ?? []) }),
    ...(search !== undefined && { found: found(world, viewer, search) }),
    ...(shown.has(focus) ? { focus } : {}),
    ...(squares.length < board.length ? { totalPlaces: board.length } : {}),
  };
}

/** Its machine learns of a carrot only in the next tick, and until then would seem to be still looking for one. */
function plightOf({ creature }: Token, events: readonly RaceEvent[]): Pick<Token, "plight"> {
  const isGain = (event: RaceEvent): boolean =>
    event.type === "robbed" ? event.by === creature : event.type === "pickedUp" && event.runner === creature;
  return events.some(isGain) ? { plight: "got a carrot" } : {};
}

/** The human's commands, by the square on which each would leave it. */
function actionsBySquare(world: World): Map<number, Action[]> {
  const { human } = world.setup;
  const bySquare = new Map<number, Action[]>();
  for (const intent of commands.legal(world, human)) {
    const square = world.at[human] + world.stride[wayOf(intent)];
    bySquare.set(square, [...(bySquare.get(square) ?? []), actionOf(world, intent)]);
  }
  return bySquare;
}

function actionOf(world: World, intent: number): Action {
  const way = wayOf(intent);
  const label = `${way === 0 ? "wait" : `go ${HEADINGS[way].name}`}${fires(intent) ? " and fire the time machine" : ""}`;
  return { label: capitalised(label), command: commands.spell(world, world.setup.human, intent) };
}

/** A button for each way that this board has, and for a martian the same again with the time machine. */
function controls(world: World): ControlGroup[] {
  const { setup } = world;
  const legal = commands.legal(world, setup.human);
  const ways = [7, 8, 1, 2, 3, 4, 5, 6, 0].filter((way) => way === 0 || waysOn(setup).includes(way));
  const row = (title: string, extra: number): ControlGroup => ({
    title,
    buttons: ways.map((way) => ({
      face: ARROWS[way],
      actions: legal.includes(way + extra) ? [actionOf(world, way + extra)] : [],
    })),
  });
  return [row("Go", 0), ...(ownsMachine(setup) ? [row("Go, and fire the time machine", FIRE)] : [])];
}

function momentOf(world: World, viewer: Viewer, event: RaceEvent): Flourish | undefined {
  const { runners, human } = world.setup;
  const isYou = (runner: number): boolean => viewer === "player" && runner === human;
  switch (event.type) {
    case "caught": {
      const text = isYou(event.runner) ? "You are eliminated!" : `${runners[event.runner].title} is eliminated!`;
      return { text, tone: isYou(event.by) ? "good" : "bad", ...MARTIAN, place: event.place };
    }
    case "robbed": {
      const thief = isYou(event.by) ? "You steal" : `${runners[event.by].title} steals`;
      const text = `${thief} ${isYou(event.runner) ? "your" : "a"} carrot!`;
      return { text, tone: isYou(event.by) ? "good" : "bad", figure: "carrot", place: world.at[event.by] };
    }
    case "shifted":
      if (event.place === event.from) return undefined;
      return { text: "The mountain moves!", tone: "odd", figure: "mountain", place: event.place };
    case "won": {
      const text = isYou(event.runner) ? "You win the race!" : `${runners[event.runner].title} wins the race`;
      const tone = viewer === "player" && !isYou(event.runner) ? "bad" : "good";
      return { text, tone, figure: "mountain", place: event.place };
    }
    default:
      return undefined;
  }
}

function found(world: World, viewer: Viewer, search: string): Landmark[] {
  return tokens(world, viewer, { has: (square) => square >= 0 })
    .filter(({ name }) => name.toLowerCase().includes(search))
    .slice(0, 200)
    .map(({ name, kind, place, creature }) => ({ name, kind, place, creature, at: pointOf(world.setup, place) }));
}

function tokens(world: World, viewer: Viewer, shown: Pick<ReadonlySet<number>, "has">): Token[] {
  const { setup, at, carried, carrotAt, mountain } = world;
  const runners = setup.runners.map(({ letter, title }, runner): Token => {
    const other = runner === setup.martian ? "foe" : "friend";
    return {
      id: `runner-${letter}`,
      name: title,
      kind: viewer === "player" && runner === setup.human ? "player" : other,
      glyph: glyphOf(world, runner),
      ...(runner === setup.martian ? MARTIAN : { figure: "astronaut", colour: SUITS[runner % SUITS.length] }),
      place: at[runner],
      creature: runner,
      ...(carried[runner] > 0 ? { note: `carrying ${counted(carried[runner], "carrot")}`, holds: "carrot" } : {}),
    };
  });
  const things: Token[] = [
    { id: "mountain", name: "the mountain", kind: "goal", glyph: "F", figure: "mountain", place: mountain[0] },
  ];
  for (const [carrot, place] of carrotAt.entries()) {
    if (shown.has(place))
      things.push({ id: `carrot-${carrot}`, name: "a carrot", kind: "item", glyph: "C", figure: "carrot", place });
  }
  return [...runners, ...things].filter(({ place }) => shown.has(place));
}

function status(world: World): string[] {
  const { setup, carrotAt, cooldown } = world;
  const lying = carrotAt.reduce((count, square) => count + (square < 0 ? 0 : 1), 0);
  const lines = [`Carrots: ${lying} lying, ${world.carried.reduce((sum, count) => sum + count, 0)} carried`];
  if (cooldown[0] >= 0) {
    const charge = world.canFire(setup.martian) ? "charged" : `charged in ${counted(cooldown[0], "tick")}`;
    lines.push(`Time machine: ${charge}`);
  }
  const out = setup.runners.filter((_, runner) => !world.isRacing(runner)).map(({ title }) => title);
  if (out.length > 0) lines.push(`Eliminated: ${listed(out)}`);
  return lines;
}
