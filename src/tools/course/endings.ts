import type { Course } from "../../core/course.js";
import { InputError, messageOf } from "../../core/errors.js";
import { quote, unknownName } from "../../core/words.js";
import { spelling } from "../../scenario/options.js";

/** What a line of a program's output must match to announce each ending. */
export type Endings = Readonly<Record<"won" | "lost", RegExp>>;

export type Warnings = Readonly<Record<string, RegExp>>;

/** A line that is only such a word, perhaps after a label or among stars: "*** WON ***", "Result: lost". */
const alone = (words: string): string => `(^|[:=>])\\W{0,20}(${words})\\W{0,20}$`;
/** "If you win" is a condition, and "you won't" no win. */
const stated = (phrases: string): string => `(?<!\\b(if|when|until|unless|before|or) )\\b(${phrases})\\b(?!['’]t)`;
const SOMEONE = "(you|player|pc)(['’]ve| have| has)?";
/** "You lose a life" and "you lost your arrow" end no game. */
const SOMETHING = " (an?|one|another|\\d+|(all )?(your|the) (?!last|game|lives)\\w+)\\b";

export function endingsOf({ endings }: Course<unknown>, given: Partial<Record<"won" | "lost", string>>): Endings {
  const won = `${stated(`${SOMEONE} (wins?|won)|game( is)? won|victory|${endings.won}`)}|${alone("win|won|escaped")}`;
  const lose = `${SOMEONE} (loses?|lost)(?!${SOMETHING})|game( is)? (over|lost)`;
  const lost = `${stated(`${lose}|${endings.lost}`)}|${alone("lose|lost|defeat")}`;
  return {
    won: given.won === undefined ? new RegExp(won, "i") : usersPattern("--won", given.won),
    lost: given.lost === undefined ? new RegExp(lost, "i") : usersPattern("--lost", given.lost),
  };
}

/** What a line must match to give each warning. `given` are the values of `--warning`. */
export function warningsOf({ warnings }: Course<unknown>, given: readonly string[]): Warnings {
  const usual = warnings?.patterns ?? {};
  const names = Object.keys(usual);
  // Only at the start of a word, so that "bats" is a warning and "combat" is not.
  const patterns = Object.fromEntries(names.map((name) => [name, new RegExp(`(?<![a-z])(?:${usual[name]})`, "i")]));
  for (const text of given) {
    if (warnings === undefined) throw new InputError("--warning: This game has no warnings.");
    const [, typed, source] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    if (typed === undefined)
      throw new InputError(
        `--warning: Expected a name and a pattern, as in ${names[0]}=words, but found ${quote(text)}.`,
      );
    const name = spelling(typed, names) ?? spelling(`${typed}s`, names);
    if (name === undefined) throw new InputError(`--warning: ${unknownName("warning", typed, names)}`);
    patterns[name] = usersPattern(`--warning ${name}`, source);
  }
  return patterns;
}

/** Letter case matters only if the pattern has a capital, as in many editors. */
function usersPattern(flag: string, source: string): RegExp {
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, /\p{Lu}/u.test(source.replace(/\\./g, "")) ? "" : "i");
  } catch (error) {
    throw new InputError(`${flag}: ${messageOf(error)}. Put \\ before any of ( [ * + ? that stands for itself.`);
  }
  if (pattern.test("")) throw new InputError(`${flag}: This pattern matches an empty line, so it tells nothing.`);
  return pattern;
}
