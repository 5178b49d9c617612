import { listed } from "../core/words.js";
import type { Awaited, Status } from "./protocol.js";

/** Whom a seat waits for, and who is away, in sentences. Under a clock a bot's answer is too brief to mention. */
export function waitingWords({ seat, waitingFor, clocked }: Status): string[] {
  const others = waitingFor.filter(({ name, isBot }) => name !== seat && !(isBot && clocked));
  const sentence = (about: (other: Awaited) => boolean, words: (names: string) => string): string[] => {
    const names = others.filter(about).map(({ name }) => name);
    return names.length === 0 ? [] : [words(listed(names))];
  };
  return [
    ...sentence(
      ({ isAbsent }) => !isAbsent,
      (names) => `Waiting for ${names} to move.`,
    ),
    ...sentence(
      ({ isAbsent, holdsUp }) => isAbsent && holdsUp,
      (names) => `Waiting for ${names} to come.`,
    ),
    ...others.flatMap(({ name, holdsUp }) => (holdsUp ? [] : `${name} is away${clocked ? ", and stands still" : ""}.`)),
  ];
}
