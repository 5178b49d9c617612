import type { Passage } from "../../../core/telling.js";
import { capitalised, counted } from "../../../core/words.js";
import type { MazeEvent } from "../rules/events.js";
import { BEGAN_IN, CAME_TO } from "../rules/knowledge.js";
import type { World } from "../rules/world.js";
import { farSide, GUARD, NONE, type Setup } from "../setup.js";
import { commentary } from "./commentary.js";
import { describeRoom, firstLines, livesLeft, sentenceOf, whom } from "./describe.js";
import { called, ownName, some } from "./names.js";

export function narrate(world: World, passage: Passage<MazeEvent>): string {
  return (passage.viewer === "player" ? story(world, passage) : commentary(world, passage)).join("\n");
}

/** What the player is told. It rests on the events that it witnessed and on `told`, never on the truth. */
function story(world: World, { kind, events, outcome, idle }: Passage<MazeEvent>): string[] {
  const { setup } = world;
  if (kind !== "tick") {
    const aim = [
      `Find the way out. You have ${livesLeft(setup, world.told.seen.caught)}. Type "help" for the commands.`,
      "Outnumber the guards: you are caught in any room with as many guards as escapees, you included.",
      ...(world.told.guardsKeepTime && hasBeat(setup)
        ? ["Some guards here walk a fixed route. Wait and listen, to learn their timing."]
        : []),
    ];
    return [...aim, "", ...describeRoom(world, true)];
  }
  const deed = events.map((event) => deedOf(setup, event)).find((line) => line !== undefined);
  const news = [...comingsAndGoings(world, events), ...arrests(world, events), ...aftermath(world, events)];
  const lines = deed === undefined && idle ? news : [deed ?? "You wait.", ...news];
  const arrived = events.some(({ type }) => type === "visited" || type === "caught");
  if (outcome !== null || (idle && !arrived)) return lines;
  return [...lines, "", ...describeRoom(world, arrived)];
}

/** A route that is only a guard's home is a post, and has no timing to learn. */
function hasBeat({ routes = [], creatureHome }: Setup): boolean {
  return routes.some((stops, guard) => stops.some((stop) => stop !== creatureHome[guard]));
}

/** The player's own command, if this event is it. */
function deedOf(setup: Setup, event: MazeEvent): string | undefined {
  switch (event.type) {
    case "moved": {
      if (event.creature !== setup.player) return undefined;
      const where = farSide(setup, event.door, event.to) === event.to ? "and come back into" : "into";
      return `You go ${through(setup, event.door)}${where} ${called(setup, "room", event.to)}.`;
    }
    case "escaped":
      return event.creature === setup.player ? `You step through ${called(setup, "door", event.door)}.` : undefined;
    case "pickedUp":
      return `You pick up ${called(setup, "key", event.key)}.`;
    case "dropped":
      return `You put down ${called(setup, "key", event.key)}.`;
    case "unlocked":
    case "locked":
      return `You ${event.type.slice(0, -2)} ${called(setup, "door", event.door)} with ${called(setup, "key", event.key)}.`;
    case "led":
      return `${capitalised(whom(setup, event.creature))} falls in behind you.`;
    case "abandoned":
      return `You part company with ${whom(setup, event.creature)}.`;
    default:
      return undefined;
  }
}

/** Among named rooms, a door with no name of its own is not worth a mention. */
function through(setup: Setup, door: number): string {
  const unremarkable = setup.names?.room !== undefined && ownName(setup, "door", door) === "";
  return unremarkable ? "" : `through ${called(setup, "door", door)} `;
}

function comingsAndGoings({ setup, told }: World, events: readonly MazeEvent[]): string[] {
  const [began, cameTo] = [told.lately[BEGAN_IN], told.lately[CAME_TO]];
  const byPhrase = new Map<string, number[]>();
  let ownDoor = NONE;
  for (const event of events) if (event.type === "moved" && event.creature === setup.player) ownDoor = event.door;
  // A catch has ended all following, so there is no telling by then who was only passing.
  const wasCaught = events.some(({ type }) => type === "caught");
  const phraseOf = ({ creature, door, to }: Extract<MazeEvent, { type: "moved" }>): string => {
    const from = farSide(setup, door, to);
    if (door === ownDoor && from === began)
      return wasCaught || told.seen.leader[creature] !== NONE ? "come$ with you" : "walk$ the same way";
    if (from === to) return `walk$ through ${called(setup, "door", door)} and back in`;
    if (to === cameTo) return `come$ in from ${called(setup, "room", from)}`;
    return `leave$ for ${called(setup, "room", to)}`;
  };
  for (const event of events) {
    if ((event.type !== "moved" && event.type !== "escaped") || event.creature === setup.player) continue;
    const exitPhrase = cameTo === began ? "slip$ out through the exit" : "come$ out with you";
    const phrase = event.type === "moved" ? phraseOf(event) : exitPhrase;
    if (byPhrase.get(phrase)?.push(event.creature) === undefined) byPhrase.set(phrase, [event.creature]);
  }
  // The first "$" of a phrase stands for the ending of its verb.
  const sentence = ([phrase, movers]: [string, number[]]): string =>
    sentenceOf(setup, movers, phrase.replace("$", "s"), phrase.replace("$", ""))[0];
  return firstLines([...byPhrase], sentence, "move");
}

/**
 * Footsteps tell of a guard in the next room, and not of one who is about to walk into it. This says so when the player
 * has gone through a silent door, which is the only catch that can come with no warning.
 */
function silence({ setup, told }: World, events: readonly MazeEvent[], guards: readonly number[]): string[] {
  const [began, cameTo] = [told.lately[BEGAN_IN], told.lately[CAME_TO]];
  const cameFrom = new Map<number, number>();
  for (const event of events) {
    if (event.type === "moved") cameFrom.set(event.creature, farSide(setup, event.door, event.to));
  }
  const unheard = guards.filter((guard) => cameFrom.get(guard) !== began);
  const wasThere = (guard: number): boolean => (cameFrom.get(guard) ?? cameTo) === cameTo;
  if (began === cameTo || unheard.length === 0 || unheard.some(wasThere)) return [];
  const who = some(unheard, (guard) => whom(setup, guard));
  const room = called(setup, "room", cameTo);
  return [`You heard no footsteps because there was no guard in ${room} yet: ${who} walked in just as you did.`];
}

function arrests(world: World, events: readonly MazeEvent[]): string[] {
  const { setup, told } = world;
  const sent = events.filter((event) => event.type === "sentHome");
  const caught = events.find((event) => event.type === "caught");
  if (caught === undefined) {
    const back = sent.map(({ creature }) => creature);
    return sentenceOf(setup, back, "is back from a capture elsewhere", "are back from a capture elsewhere");
  }
  const present = sent.filter(({ from }) => from !== NONE).map(({ creature }) => creature);
  const guards = present.filter((creature) => setup.creatureKind[creature] === GUARD);
  const companions = present.filter((creature) => creature !== setup.player && setup.creatureKind[creature] !== GUARD);
  const taken = some([setup.player, ...companions], (creature) => whom(setup, creature));
  const arrest =
    caught.room === NONE
      ? ["An alarm rings. Someone has been captured, and that counts against you."]
      : [
          ...sentenceOf(setup, guards, `catches ${taken}!`, `catch ${taken}!`).map((line) => line.slice(0, -1)),
          ...silence(world, events, guards),
        ];
  if (caught.times >= setup.lives) return arrest;
  const who = setup.recall === "room" ? "All who were there are" : "Everyone is";
  return [...arrest, `${who} sent back to where they started. You have ${livesLeft(setup, told.seen.caught)} left.`];
}

function aftermath({ setup, told }: World, events: readonly MazeEvent[]): string[] {
  const won = events.find((event) => event.type === "won");
  if (won !== undefined) {
    return [
      `You are free${won.rescued === 0 ? "" : `, and have rescued ${counted(won.rescued, "escapee")}`}. You win!`,
      ...(setup.ending === undefined ? [] : [setup.ending]),
    ];
  }
  if (events.some(({ type }) => type === "lost")) return ["That was your last life. You have lost."];
  const here = told.seen.room[setup.player];
  const heard = events.filter((event) => event.type === "heard");
  const roomBehind = ({ door }: { door: number }): string => called(setup, "room", farSide(setup, door, here));
  return [
    ...firstLines(
      events.filter((event) => event.type === "shadowed"),
      ({ guard, target }) => `Outnumbered, ${whom(setup, guard)} starts to shadow ${whom(setup, target)}.`,
      "guard",
    ),
    ...(heard.length === 0 ? [] : [`You hear footsteps in ${some([...new Set(heard.map(roomBehind))], String)}.`]),
  ];
}
