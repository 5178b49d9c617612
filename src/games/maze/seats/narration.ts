import type { Passage } from "../../../core/telling.js";
import { capitalised, counted } from "../../../core/words.js";
import type { MazeEvent } from "../rules/events.js";
import { farSide, GUARD, NONE, OUTSIDE } from "../setup.js";
import { firstLines } from "../words/describe.js";
import { called, some } from "../words/names.js";
import { aim, describeRoom } from "./describe.js";
import type { Post } from "./post.js";

/** What a guard or an escapee is told. It rests on the events that it witnessed, and on its own room. */
export function narrate(post: Post, { kind, events, outcome, idle }: Passage<MazeEvent>): string[] {
  const { began, cameTo, here } = post.memory;
  if (kind !== "tick") return [...aim(post), 'Type "help" for the commands.', "", ...describeRoom(post)];
  const isOwn = (event: MazeEvent): boolean =>
    (event.type === "moved" || event.type === "escaped" || event.type === "shouted") &&
    event.creature === post.creature;
  const deeds = events.filter(isOwn).flatMap((event) => sentence(post, event));
  const sights = events.filter((event) => !isOwn(event)).flatMap((event) => sentence(post, event));
  const lines = [
    ...(deeds.length > 0 || idle || here === OUTSIDE ? deeds : ["You stay where you are."]),
    ...firstLines(sights, String, "thing"),
    ...arrests(post, events),
    ...ending(post, events, outcome),
  ];
  const arrived = began !== cameTo || cameTo !== here;
  if (outcome !== null || here === OUTSIDE || (idle && !arrived)) return lines;
  return [...lines, "", ...describeRoom(post)];
}

function sentence(post: Post, event: MazeEvent): string[] {
  const { setup } = post.world;
  const does = (creature: number, verb: string, rest: string): string[] => {
    const ending = creature === post.creature ? "" : verb === "go" ? "es" : "s";
    return [`${capitalised(post.whom(creature))} ${verb}${ending} ${rest}.`];
  };
  const room = (id: number): string => called(setup, "room", id);
  switch (event.type) {
    case "moved": {
      const from = farSide(setup, event.door, event.to);
      if (from === event.to)
        return does(event.creature, "walk", `through ${called(setup, "door", event.door)} and back in`);
      if (event.creature === post.creature) return does(event.creature, "go", `into ${room(event.to)}`);
      if (event.to === post.memory.cameTo) return does(event.creature, "come", `in from ${room(from)}`);
      return does(event.creature, "leave", `for ${room(event.to)}`);
    }
    case "escaped":
      return [
        ...does(event.creature, "slip", `out through ${called(setup, "door", event.door)}`),
        ...(event.creature === post.creature ? ["You are free. You win!"] : []),
      ];
    case "shouted":
      return does(event.creature, "shout", "the alarm");
    case "pickedUp":
      return does(setup.player, "pick", `up ${called(setup, "key", event.key)}`);
    case "dropped":
      return does(setup.player, "put", `down ${called(setup, "key", event.key)}`);
    case "unlocked":
    case "locked":
      return does(setup.player, event.type.slice(0, -2), called(setup, "door", event.door));
    case "led":
      return does(event.creature, "fall", `in behind ${post.whom(setup.player)}`);
    case "abandoned":
      return does(setup.player, "part", `company with ${post.whom(event.creature)}`);
    case "shadowed":
      return does(event.guard, "start", `to shadow ${post.whom(event.target)}, being outnumbered`);
    default:
      return [];
  }
}

/** "You catch Ash!", for a capture in the room that it came to. */
export function captureSeen(post: Post, events: readonly MazeEvent[]): string | undefined {
  const { creatureKind } = post.world.setup;
  const present = events.flatMap((event) => (event.type === "sentHome" && event.from !== NONE ? event.creature : []));
  const guards = present.filter((creature) => creatureKind[creature] === GUARD);
  const taken = present.filter((creature) => creatureKind[creature] !== GUARD);
  if (present.length === 0) return undefined;
  const [who, whom] = [guards, taken].map((all) => some(all, (creature) => post.whom(creature)));
  return `${capitalised(who)} ${guards.length > 1 || post.isGuard ? "catch" : "catches"} ${whom}!`;
}

function arrests(post: Post, events: readonly MazeEvent[]): string[] {
  const { setup } = post.world;
  const seen = captureSeen(post, events);
  const caught = events.find((event) => event.type === "caught");
  if (caught === undefined)
    return seen === undefined ? [] : [seen, "All who were there go back to where they started."];
  const player = capitalised(post.whom(setup.player));
  const lines = [seen ?? "A bell rings: there has been a capture elsewhere."];
  if (caught.times >= setup.lives) return lines;
  const who = setup.recall === "room" ? "All who were there go" : "Everyone goes";
  const left = counted(setup.lives - caught.times, "life", "lives");
  return [...lines, `${who} back to where they started. ${player} has ${left} left.`];
}

/** How the player's game ended, and with it this seat's. */
export function ending(post: Post, events: readonly MazeEvent[], outcome: string | null): string[] {
  const player = capitalised(post.whom(post.world.setup.player));
  const fate = events.find(({ type }) => type === "won" || type === "lost")?.type;
  if (fate === undefined) return [];
  const news = fate === "won" ? `${player} has escaped.` : `${player} has been caught for the last time.`;
  if (outcome === "won") return [post.isGuard ? `${news} You win!` : `${news} You are free, and have won.`];
  return [post.isGuard ? `${news} You have lost.` : `${news} You are still inside, and have lost.`];
}
