import { STAY } from "../../../core/behaviour.js";
import { COMMON_COMMANDS, type Reply, refuse } from "../../../core/commands.js";
import { capitalised, nearest, quote } from "../../../core/words.js";
import { objectionToPassing } from "../rules/allowed.js";
import { intentOf, PASS, SHOUT, VERBS } from "../rules/intents.js";
import { OUTSIDE } from "../setup.js";
import { choose, chooseDirection, fittingWords } from "../words/choosing.js";
import { ALIASES } from "../words/commands.js";
import { compassPoint } from "../words/compass.js";
import { called } from "../words/names.js";
import { aim, describeMap, describeRoom } from "./describe.js";
import type { Post } from "./post.js";

const KNOWN = ["go", "pass", "wait", "look", "map", "help", "quit", ...COMMON_COMMANDS];

export function interpret(post: Post, line: string): Reply {
  const [first, ...rest] = line.split(" ");
  const word = ALIASES.get(first) ?? first;
  const words = rest.join(" ");
  if (word === "help") return { kind: "query", text: help(post), pauses: true, isHelp: true };
  if (word === "map") return { kind: "query", text: describeMap(post).join("\n"), pauses: true };
  if (word === "look") return { kind: "query", text: describeRoom(post).join("\n") };
  if (["wait", "shout", "quit"].includes(word) && words !== "") return refuse(`Type ${quote(word)} by itself.`);
  if (word === "quit") return { kind: "quit" };
  if (post.here === OUTSIDE) return refuse("You are out of the game.");
  if (word === "wait") return { kind: "move", intent: STAY };
  if (word === "shout") return post.isGuard ? { kind: "move", intent: SHOUT } : refuse("Only a guard can shout.");
  const point = compassPoint(line);
  if (point !== undefined) return pass(post, chooseDirection(post.asPlayer, PASS, point));
  if (word === "pass") return pass(post, choose(post.asPlayer, PASS, words));
  if (word === "inv" || VERBS.includes(word))
    return refuse(
      `Only ${post.whom(post.world.setup.player)} handles keys and leads others. Type "help" for your commands.`,
    );
  const guess = nearest(first, post.isGuard ? [...KNOWN, "shout"] : KNOWN);
  const advice = guess === undefined ? 'Type "help" for the commands.' : `Did you mean ${quote(guess)}?`;
  return refuse(`There is no command ${quote(first || line)}. ${advice}`);
}

/** `door` may be why the words name none. */
function pass({ world: { setup, now }, creature }: Post, door: number | string): Reply {
  if (typeof door === "string") return refuse(door);
  const fault = objectionToPassing(setup, now, creature, door);
  if (fault === undefined) return { kind: "move", intent: intentOf(PASS, door) };
  if (fault === "not-here") return refuse(`You see no door ${door} here.`);
  return refuse(
    fault === "locked" ? `${capitalised(called(setup, "door", door))} is locked.` : "A guard never leaves by the exit.",
  );
}

function help(post: Post): string {
  return [
    ...aim(post),
    "These take a turn:",
    "  go DOOR        walk through an unlocked door (also: pass)",
    ...(post.isGuard ? ["  shout          raise the alarm, for those in earshot"] : []),
    "  wait           let the others move",
    "These do not:",
    "  look (l), map, help, quit",
    "Name a door by its number, its name, or the room behind it. While you follow",
    "someone, you go where they go, whatever you choose.",
  ].join("\n");
}

export function completions(post: Post): string[] {
  const ways = fittingWords(post.asPlayer, PASS).flatMap((way) => [`go ${way}`, `pass ${way}`]);
  return [...ways, "wait", ...(post.isGuard ? ["shout"] : []), "look", "map", "help", "quit"];
}
