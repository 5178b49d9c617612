import type { Action, Bounds, Place, Scene, Token } from "../../../core/scene.js";
import type { Viewer } from "../../../core/telling.js";
import { capitalised, counted, listed } from "../../../core/words.js";
import { fires, HEADINGS, wayOf } from "../rules/compass.js";
import { pointOf, squareName, type World } from "../rules/world.js";
import { commands } from "./commands.js";
import { focusOf, frameAround, glyphOf, rowsOf } from "./frame.js";

export function scene(world: World, viewer: Viewer, { maxPlaces, around }: Bounds): Scene {
  const { setup, board } = world;
  const focus = focusOf(world);
  // As near to a square as the board's shape allows.
  const side = Math.floor(Math.sqrt(maxPlaces));
  const width = Math.min(setup.width, Math.max(1, side, Math.floor(maxPlaces / setup.height)));
  const middle = around !== undefined && around >= 0 && around < board.length ? around : focus;
  const squares = rowsOf(setup, frameAround(setup, middle, width, Math.max(1, Math.floor(maxPlaces / width)))).flat();
  const shown = new Set(squares);
  const actions = viewer === "player" ? actionsBySquare(world) : new Map<number, Action[]>();
  const own = world.at[setup.human];
  const on = (square: number): { actions?: Action[] } =>
    square !== own && actions.has(square) ? { actions: actions.get(square) } : {};
  return {
    shape: "grid",
    places: squares.map((id): Place => ({ id, name: squareName(setup, id), at: pointOf(setup, id), ...on(id) })),
    links: [],
    tokens: tokens(world, viewer, shown).map((token) => ({ ...token, ...on(token.place) })),
    legend: { friend: "runner", foe: "martian", item: "carrot", goal: "mountain" },
    status: status(world),
    actions: actions.get(own) ?? [],
    ...(shown.has(focus) ? { focus } : {}),
    ...(squares.length < board.length ? { totalPlaces: board.length } : {}),
  };
}

/** The human's commands, by the square on which each would leave it. */
function actionsBySquare(world: World): Map<number, Action[]> {
  const { human } = world.setup;
  const bySquare = new Map<number, Action[]>();
  for (const intent of commands.legal(world, human)) {
    const way = wayOf(intent);
    const square = world.at[human] + world.stride[way];
    const label = `${way === 0 ? "wait" : `go ${HEADINGS[way].name}`}${fires(intent) ? " and fire the time machine" : ""}`;
    const action = { label: capitalised(label), command: commands.spell(world, human, intent) };
    bySquare.set(square, [...(bySquare.get(square) ?? []), action]);
  }
  return bySquare;
}

function tokens(world: World, viewer: Viewer, shown: ReadonlySet<number>): Token[] {
  const { setup, at, carried, carrotAt, mountain } = world;
  const runners = setup.runners.map(({ letter, title }, runner): Token => {
    const other = runner === setup.martian ? "foe" : "friend";
    return {
      id: `runner-${letter}`,
      name: title,
      kind: viewer === "player" && runner === setup.human ? "player" : other,
      glyph: glyphOf(world, runner),
      place: at[runner],
      creature: runner,
      ...(carried[runner] > 0 ? { note: `carrying ${counted(carried[runner], "carrot")}` } : {}),
    };
  });
  const things: Token[] = [{ id: "mountain", name: "the mountain", kind: "goal", glyph: "F", place: mountain[0] }];
  for (const [carrot, place] of carrotAt.entries()) {
    if (shown.has(place)) things.push({ id: `carrot-${carrot}`, name: "a carrot", kind: "item", glyph: "C", place });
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
  const out = setup.runners.filter((_, runner) => !world.isRacing(runner)).map(({ letter }) => letter);
  if (out.length > 0) lines.push(`Eliminated: ${listed(out)}`);
  return lines;
}
