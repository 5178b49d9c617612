import type { Course } from "../../../core/course.js";
import { capitalised, counted } from "../../../core/words.js";
import type { LabDialect } from "../format/lab-writer.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { GUARD, NONE, OUTSIDE } from "../setup.js";
import { called } from "../words/names.js";
import { captureRules } from "./captures.js";
import { DOOR_RULES } from "./doors.js";
import { leadingRules, shadowingRules } from "./following.js";
import { AFTERMATH, recallRules } from "./going-home.js";
import { keyRules } from "./keys.js";
import { numbered, type Sketch, usesFarSide } from "./sketch.js";

/** Cases count up to a course's lives, capacity and leadership only this far, so that they can still be traced. */
const MOST = 20;

export const course: Course<World> = {
  options: {},
  verbs: ["pass", "pickup", "drop", "unlock", "lock", "lead", "abandon", "wait", "look", "inv", "map", "help", "quit"],
  quit: "quit",
  endings: {
    won: "(you|player|pc)('ve| have| has)? (successfully )?escape[ds](?! (from )?(the |a )?(guard|capture))|you('re| are) free(?! to)",
    lost: "(no|out of) (more )?lives",
  },

  rules(options, seed, { exit = "room" }: LabDialect) {
    const counts = { lives: 5, capacity: 3, leadership: 2, ...options };
    const [lives, capacity, leadership] = [counts.lives, counts.capacity, counts.leadership].map((count) =>
      Math.max(1, Math.min(MOST, count)),
    );
    const fitted = (one: Sketch): Sketch =>
      one.catches === lives ? { ...one, ends: "lost", options: { ...one.options, lives } } : one;
    // A program shows nothing but its ending, so every rule is seen through the exit, and a creature through a capture.
    const creatureRules = [
      ...leadingRules(leadership),
      ...captureRules(lives, counts.lives),
      ...recallRules(String(options.recall), lives),
      AFTERMATH,
      ...shadowingRules(lives),
    ];
    return [
      ...[...DOOR_RULES, ...keyRules(capacity)].map((rule) => ({ ...rule, restsOn: ["exit"] })),
      ...creatureRules.map((rule) => ({ ...rule, restsOn: ["exit", "capture"] })),
    ].map(({ cases, ...rule }) => ({
      ...rule,
      cases: cases
        .filter((one) => exit === "room" || !usesFarSide(one))
        .map((one) => numbered(fitted(one), seed, exit)),
    }));
  },

  describe({ setup }) {
    const doors = Array.from(setup.doorFrom, (from, door) => {
      const to = setup.doorTo[door] === OUTSIDE ? "the outside" : `room ${setup.doorTo[door]}`;
      const lock = setup.doorUnlocked[door] ? "unlocked" : "locked";
      return `Door ${door}${door === setup.exit ? ", the exit," : ""} joins room ${from} to ${to}, and is ${lock}.`;
    });
    const keys = Array.from(
      setup.keyRoom,
      (room, key) => `Key ${key} lies in room ${room}, and fits door ${setup.keyDoor[key]}.`,
    );
    const creatures = Array.from(setup.creatureHome, (room, id) => {
      const target =
        setup.creatureKind[id] === GUARD
          ? ` Its target is ${called(setup, "creature", setup.creatureTarget[id])}.`
          : "";
      return `${capitalised(called(setup, "creature", id))} starts in room ${room}.${target}`;
    });
    const limits = `The player can carry ${counted(setup.capacity, "key")}, and lead ${counted(setup.leadership, "escapee")}.`;
    return [...doors, ...keys, ...creatures, limits];
  },

  position({ setup, now }) {
    const creatures = Array.from(now.room, (room, id) => {
      const leader = now.leader[id] === NONE ? "" : `, following ${called(setup, "creature", now.leader[id])}`;
      return `${called(setup, "creature", id)} is in room ${room}${leader}`;
    });
    const keys = Array.from(
      now.keyPlace,
      (place, key) => `key ${key} is ${place === CARRIED ? "carried" : `in room ${place}`}`,
    );
    return [...creatures, ...keys].join("; ");
  },
};
