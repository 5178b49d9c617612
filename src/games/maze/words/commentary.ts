import type { Passage } from "../../../core/telling.js";
import { capitalised, counted, listed } from "../../../core/words.js";
import type { MazeEvent } from "../rules/events.js";
import { doorsOf } from "../rules/floor-plan.js";
import type { World } from "../rules/world.js";
import { countOf, farSide, GUARD, NONE, type Setup } from "../setup.js";
import { livesLeft } from "./describe.js";
import { called, some } from "./names.js";

/** The most remarks on others than the player in one tick. */
const MOST_REMARKS = 5;

/** What a spectator is told: the player's doings, the drama, and who is closing in. */
export function commentary(world: World, { kind, events }: Passage<MazeEvent>): string[] {
  const { setup } = world;
  if (kind !== "tick") return opening(world);
  const own: string[] = [];
  const remarks: string[] = [];
  const ending: string[] = [];
  const caughtIn = events.find((event) => event.type === "caught")?.room;
  const nearby = roomsInEarshot(world);
  let unsaid = 0;
  for (const event of events) {
    if (event.type === "caught" || event.type === "won" || event.type === "lost") ending.push(fate(setup, event));
    else if (event.type === "captured" && event.room === caughtIn) ending.push(capture(setup, caughtIn, events));
    else if (!isNews(world, event, nearby)) continue;
    else if (isPlayers(setup, event)) own.push(remark(world, event, events));
    else if (remarks.length < MOST_REMARKS) remarks.push(remark(world, event, events));
    else unsaid++;
  }
  if (own.length === 0) own.push(`${called(setup, "creature", setup.player)} waits.`);
  if (unsaid > 0) remarks.push(`${counted(unsaid, "more thing happens", "more things happen")} elsewhere.`);
  return [...own, ...remarks, ...ending].map(capitalised);
}

function opening({ setup, now }: World): string[] {
  const guards = setup.creatureKind.reduce((count, kind) => count + Number(kind === GUARD), 0);
  const contents = [
    counted(setup.rooms, "room"),
    counted(countOf(setup, "key"), "key"),
    counted(guards, "guard"),
    counted(countOf(setup, "creature") - guards - 1, "other escapee"),
  ];
  const start = `${called(setup, "creature", setup.player)} starts in ${called(setup, "room", now.room[setup.player])}`;
  return [`The maze has ${listed(contents)}.`, `${capitalised(start)}, with ${livesLeft(setup, now.caught)}.`];
}

/** The player's room, and those that an unlocked door joins to it. */
function roomsInEarshot({ setup, plan, now }: World): Set<number> {
  const here = now.room[setup.player];
  if (here < 0) return new Set();
  const open = doorsOf(plan, here).filter((door) => now.isUnlocked(door));
  return new Set([here, ...open.map((door) => farSide(setup, door, here))]);
}

/** Of the many moves in a tick, only the player's and those that end in or beside its room are worth telling. */
function isNews({ setup, now }: World, event: MazeEvent, nearby: Set<number>): boolean {
  if (["visited", "sentHome", "heard", "shouted"].includes(event.type)) return false;
  if (event.type !== "moved" || event.creature === setup.player) return true;
  return nearby.has(event.to) && now.room[event.creature] === event.to && now.leader[event.creature] === NONE;
}

function isPlayers(setup: Setup, event: MazeEvent): boolean {
  if (event.type === "moved" || event.type === "escaped") return event.creature === setup.player;
  return event.type !== "captured" && event.type !== "shadowed";
}

function remark({ setup, now }: World, event: MazeEvent, events: readonly MazeEvent[]): string {
  const who = (creature: number): string => called(setup, "creature", creature);
  const player = who(setup.player);
  switch (event.type) {
    case "moved": {
      const room = called(setup, "room", event.to);
      if (event.creature === setup.player) return `${player} ${now.led > 0 ? "leads the way" : "goes"} into ${room}.`;
      const verb = setup.creatureKind[event.creature] === GUARD ? "strides" : "slips";
      return `${who(event.creature)} ${verb} into ${room}${event.to === now.room[setup.player] ? "" : ", next door"}.`;
    }
    case "escaped":
      return `${who(event.creature)} escapes through ${called(setup, "door", event.door)}!`;
    case "pickedUp":
      return `${player} picks up ${called(setup, "key", event.key)}.`;
    case "dropped":
      return `${player} puts down ${called(setup, "key", event.key)}.`;
    case "unlocked":
    case "locked":
      return `${player} ${event.type.slice(0, -2)}s ${called(setup, "door", event.door)}.`;
    case "led":
      return `${player} recruits ${who(event.creature)}.`;
    case "abandoned":
      return `${player} parts company with ${who(event.creature)}.`;
    case "shadowed":
      return `outnumbered, ${who(event.guard)} starts to shadow ${who(event.target)}.`;
    case "captured":
      return capture(setup, event.room, events);
    default:
      return "";
  }
}

function capture(setup: Setup, room: number, events: readonly MazeEvent[]): string {
  const guards: number[] = [];
  const escapees: number[] = [];
  for (const event of events) {
    if (event.type !== "sentHome" || event.from !== room) continue;
    (setup.creatureKind[event.creature] === GUARD ? guards : escapees).push(event.creature);
  }
  const [catchers, taken] = [guards, escapees].map((all) => some(all, (one) => called(setup, "creature", one)));
  return `${catchers} ${guards.length === 1 ? "catches" : "catch"} ${taken} in ${called(setup, "room", room)}!`;
}

function fate(setup: Setup, event: Extract<MazeEvent, { type: "caught" | "won" | "lost" }>): string {
  const player = called(setup, "creature", setup.player);
  if (event.type === "lost") return `${player} has lost.`;
  if (event.type === "won") {
    return `${player} has won${event.rescued === 0 ? "" : `, rescuing ${counted(event.rescued, "escapee")}`}.`;
  }
  if (event.times >= setup.lives) return "that was the last life.";
  const who = setup.recall === "room" ? "all who were there go" : "everyone goes";
  return `${who} home, and ${player} has ${livesLeft(setup, event.times)} left.`;
}
