import type { Action, Bounds, ControlGroup, Flourish, Link, Place, Scene, Token } from "../../../core/scene.js";
import { Flood } from "../flood.js";
import type { MazeEvent } from "../rules/events.js";
import { doorsOf } from "../rules/floor-plan.js";
import { intentOf, PASS } from "../rules/intents.js";
import { farSide, GUARD, OUTSIDE } from "../setup.js";
import { FIGURES } from "../words/figures.js";
import { guardGlyph } from "../words/glyphs.js";
import { positionOf } from "../words/lattice.js";
import { called, label } from "../words/names.js";
import { Offers } from "../words/offers.js";
import { othersWith } from "../words/view.js";
import { doingOf, sensed } from "./describe.js";
import { captureSeen, ending } from "./narration.js";
import type { Post } from "./post.js";

/** These bound a scene however crowded its rooms are. */
const MOST_DOORS_A_ROOM = 32;
const MOST_TOKENS = 24;

const WAIT: Action = { label: "Wait", command: "wait" };
const SHOUT: Action = { label: "Shout the alarm", command: "shout" };

/** The rooms that a guard or an escapee has been in. Creatures and keys are drawn only in its own. */
export function scene(post: Post, { maxPlaces, around, events }: Bounds, outcome: string | null): Scene {
  const { world, here, memory } = post;
  const { setup } = world;
  const focus = here === OUTSIDE ? (memory.visited.at(-1) ?? setup.creatureHome[post.creature]) : here;
  const visited = new Set(memory.visited);
  const known = knownRooms(post, visited, around !== undefined && visited.has(around) ? around : focus);
  const shown = new Set(known.slice(0, maxPlaces));
  const isPlaying = here !== OUTSIDE && outcome === null;
  const doors = isPlaying ? doorsOf(world.plan, here).slice(0, MOST_DOORS_A_ROOM) : [];
  const offers = new Offers(post.asPlayer, isPlaying);
  const open = doors.filter((door) => post.intents.includes(intentOf(PASS, door)));
  const offerAt = (ways: readonly number[]): Pick<Place, "actions" | "attempt"> => {
    const door = ways.find((way) => open.includes(way));
    if (door !== undefined) return { actions: [offers.goThrough(door)] };
    return ways.length > 0 ? { attempt: offers.goThrough(ways[0]) } : {};
  };
  const place = (room: number): Place => {
    const ways = doors.filter((door) => door !== setup.exit && room !== here && farSide(setup, door, here) === room);
    const at = positionOf(setup, room);
    return {
      id: room,
      name: label(setup, "room", room),
      ...(at && { at }),
      ...(!visited.has(room) && { unexplored: true }),
      ...(ways.some((door) => post.hearsFootsteps(door)) && { notes: ["footsteps"], signs: ["footsteps"] }),
      ...offerAt(ways),
    };
  };
  const actions = isPlaying ? [WAIT, ...(post.isGuard ? [SHOUT] : [])] : [];
  const buttons: ControlGroup["buttons"] = [
    { face: "Go", actions: open.map((door) => offers.goThrough(door)) },
    { face: "Wait", actions: actions.slice(0, 1) },
    ...(post.isGuard ? [{ face: "Shout", actions: actions.slice(1) }] : []),
  ];
  return {
    shape: "graph",
    look: "stone",
    figures: FIGURES,
    places: [...shown].sort((a, b) => a - b).map(place),
    links: links(post, shown).map((link) => ({ ...link, ...offerAt(doors.filter((door) => door === link.id)) })),
    tokens: shown.has(here) ? tokens(post) : [],
    legend: post.isGuard
      ? { friend: "guard", foe: "escapee", item: "key" }
      : { friend: "escapee", foe: "guard", item: "key" },
    status: status(post),
    actions,
    controls: [{ title: "Move", buttons }],
    ...(events && { moments: moments(post, events as MazeEvent[], outcome) }),
    ...(shown.has(focus) && { focus }),
    ...(known.length > shown.size && { totalPlaces: known.length }),
  };
}

/** Those that it has visited and those next door, nearest first. */
function knownRooms({ world: { setup, plan } }: Post, visited: ReadonlySet<number>, centre: number): number[] {
  const flood = new Flood(setup.rooms).begin(centre);
  flood.spread(plan, (door, _far, room) => visited.has(room) && door !== setup.exit);
  return flood.reached();
}

function links({ world: { setup, plan }, memory }: Post, shown: ReadonlySet<number>): Link[] {
  const found = new Map<number, Link>();
  for (const room of memory.visited.filter((each) => shown.has(each))) {
    for (const door of doorsOf(plan, room).slice(0, MOST_DOORS_A_ROOM)) {
      const exit = door === setup.exit;
      const far = farSide(setup, door, room);
      if (found.has(door) || (!exit && !shown.has(far))) continue;
      found.set(door, {
        id: door,
        name: label(setup, "door", door),
        from: room,
        to: shown.has(far) ? far : null,
        ...(memory.locked.includes(door) && { locked: true }),
        ...(exit && { exit }),
      });
    }
  }
  return [...found.values()];
}

function tokens(post: Post): Token[] {
  const { world, here: place } = post;
  const { setup, now } = world;
  const creatures = [post.creature, ...othersWith(now, post.creature).slice(0, MOST_TOKENS)].map((creature): Token => {
    const isGuard = setup.creatureKind[creature] === GUARD;
    const isSelf = creature === post.creature;
    const note = doingOf(post, creature);
    return {
      id: `creature ${creature}`,
      name: label(setup, "creature", creature),
      kind: isSelf ? "player" : isGuard === post.isGuard ? "friend" : "foe",
      glyph: isSelf ? "@" : isGuard ? (guardGlyph(setup, creature) ?? "G") : creature === setup.player ? "p" : "e",
      figure: isGuard ? "guard" : "prisoner",
      place,
      creature,
      ...(note !== undefined && { note }),
    };
  });
  const keys = now
    .keysAt(place)
    .slice(0, MOST_TOKENS)
    .map(
      (key): Token => ({
        id: `key ${key}`,
        name: label(setup, "key", key),
        kind: "item",
        glyph: "k",
        figure: "key",
        place,
        note: `opens ${called(setup, "door", setup.keyDoor[key])}`,
      }),
    );
  return [...creatures, ...keys];
}

function status(post: Post): string[] {
  const { setup } = post.world;
  const name = (creature: number): string => label(setup, "creature", creature);
  return [
    `You: ${name(post.creature)}`,
    ...(post.isGuard ? [`Catches of ${name(setup.player)}: ${post.memory.catches} of ${setup.lives}`] : []),
    ...sensed(post),
  ];
}

function moments(post: Post, events: readonly MazeEvent[], outcome: string | null): Flourish[] {
  const tone = post.isGuard ? "good" : "bad";
  const seen = captureSeen(post, events);
  const shown: Flourish[] = [];
  if (seen !== undefined) shown.push({ text: seen, tone, figure: "bars", place: post.memory.cameTo });
  else if (events.some(({ type }) => type === "caught"))
    shown.push({ text: "A capture elsewhere sends everyone home", tone: "odd", figure: "bars" });
  if (events.some((event) => event.type === "escaped" && event.creature === post.creature))
    shown.push({ text: "You are free!", tone: "good", figure: "door" });
  for (const text of ending(post, events, outcome))
    shown.push({ text, tone: outcome === "won" ? "good" : "bad", figure: post.isGuard ? "guard" : "door" });
  return shown;
}
