// An intent is a verb in its low three bits and the number of a door, key or creature above them.

export const WAIT = 0;
export const PASS = 1;
export const PICKUP = 2;
export const DROP = 3;
export const UNLOCK = 4;
export const LOCK = 5;
export const LEAD = 6;
export const ABANDON = 7;

/** A guard's seat raises the alarm. To all else it is a `wait`, and no behaviour has it. */
export const SHOUT: number = intentOf(WAIT, 1);

/** By verb: how it is typed. */
export const VERBS: readonly string[] = ["wait", "pass", "pickup", "drop", "unlock", "lock", "lead", "abandon"];

export function intentOf(verb: number, thing: number): number {
  return (thing << 3) | verb;
}

export function verbOf(intent: number): number {
  return intent & 7;
}

/** Never negative, whatever the intent. */
export function thingOf(intent: number): number {
  return intent >>> 3;
}

export function sortOf(verb: number): "door" | "key" | "creature" {
  if (verb === PICKUP || verb === DROP) return "key";
  return verb === LEAD || verb === ABANDON ? "creature" : "door";
}

/** Users' tactics read every legal command on every tick, so the commands of a small world are spelt once. */
const spelt: (string | undefined)[] = new Array(4096).fill(undefined);

/** "pass 3" */
export function spell(intent: number): string {
  const known = spelt[intent];
  if (known !== undefined) return known;
  const command = verbOf(intent) === WAIT ? "wait" : `${VERBS[verbOf(intent)]} ${thingOf(intent)}`;
  if (intent >= 0 && intent < spelt.length) spelt[intent] = command;
  return command;
}
