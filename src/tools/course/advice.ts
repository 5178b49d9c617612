// When many cases fail in one way, the program may be right and the flags wrong.
import { groupBy } from "../../core/group-by.js";
import { counted, listed, shellWord } from "../../core/words.js";
import type { Pack } from "./pack.js";
import type { Verdict } from "./verdicts.js";

/** With this share of the cases failed and no cause found, the flags in general are suspected. */
const MANY = 1 / 3;

const hasFailed = ({ fault }: Verdict): boolean => fault !== undefined;

/** Sentences that follow the program's name. */
export function adviceOn(pack: Pack, verdicts: readonly Verdict[]): string[] {
  const ran = verdicts.filter(({ answer, fault }) => answer.mishap === undefined && fault?.got !== "crash");
  const failures = verdicts.filter(hasFailed).length;
  if (ran.length === 0 || failures === 0) return [];
  const root = missingPrompts(pack, ran) ?? misplaced(pack, verdicts);
  if (root !== undefined) return [root];
  const advice = [
    ...(["won", "lost"] as const).flatMap((ending) => otherWords(ending, ran) ?? unheard(ending, ran) ?? []),
    ...misheardWarnings(ran),
    ...missingCommands(verdicts),
  ];
  if (failures < MANY * verdicts.length || (advice.length > 0 && pack.course.placing === undefined)) return advice;
  const flags = pack.course.placing === undefined ? ["--count", "--exit"] : ["--reset"];
  const fit = listed([...flags, "--words", "--set", "--reference"], "or");
  return [...advice, `fails ${counted(failures, "case")}. If it is right, fit the cases to your course with ${fit}.`];
}

function missingPrompts({ course: { prompts } }: Pack, ran: readonly Verdict[]): string | undefined {
  if (prompts === undefined || ran.some(({ answer }) => answer.prompts.length > 0)) return undefined;
  return `never answers a command with a prompt, which every case needs. The words are: ${prompts.sample}`;
}

function misplaced({ course: { placing }, pieces }: Pack, verdicts: readonly Verdict[]): string | undefined {
  const plainest = verdicts.find((verdict) => verdict.case.isBaseline);
  if (placing === undefined || plainest === undefined || verdicts.filter(hasFailed).length < 2) return undefined;
  const numbers = plainest.case.turns[0].command.split(" ").slice(-pieces.length);
  return placing.misfit(pieces, numbers, plainest.answer.prompts);
}

/** Finds words that a program prints only where an ending is due, and that were not taken for one. */
function otherWords(ending: "won" | "lost", ran: readonly Verdict[]): string | undefined {
  // A case of chance may end in any way.
  const sure = ran.filter((verdict) => verdict.case.chance === undefined);
  const due = sure.filter((verdict) => verdict.case.ending === ending);
  const elsewhere = new Set(sure.filter((it) => it.case.ending !== ending && !hasFailed(it)).flatMap(phrasesOf));
  for (const verdict of sure.filter((it) => it.case.isBaseline)) {
    for (const phrase of phrasesOf(verdict)) elsewhere.add(phrase);
  }
  const stopped = due.filter(
    ({ case: one, answer, heard }) => heard === "playing" && answer.prompts.length < one.turns.length - 1,
  );
  const found = stopped.flatMap((it) => phrasesOf(it).findLast((phrase) => !elsewhere.has(phrase)) ?? []);
  if (found.length < 2) return undefined;
  // The flag takes the place of the usual phrases, so it needs those that the program uses too.
  const known = due.flatMap(({ heard, words = "" }) => (heard === ending ? phrasesIn(words) : []));
  const pattern = [...new Set([...known, ...found])].map((phrase) => phrase.replace(/[$()*+[\\\]^{|}]/g, "\\$&"));
  const what = `ends ${counted(found.length, "case")} that should be ${ending} with words that are not known for that`;
  return `${what}. --${ending} may be wrong: try --${ending} ${shellWord(pattern.join("|"))}.`;
}

function phrasesOf({ answer }: Verdict): string[] {
  return answer.tail.flatMap(phrasesIn);
}

/** The runs of words between full stops, numbers and the like, in lower case. */
function phrasesIn(line: string): string[] {
  const runs = line.toLowerCase().split(/[.:!?>=\d]+/);
  return runs.map((run) => run.trim()).filter((run) => /\p{L}{2}/u.test(run));
}

function unheard(ending: "won" | "lost", ran: readonly Verdict[]): string | undefined {
  const isDue = ran.some((verdict) => verdict.case.ending === ending);
  if (!isDue || ran.some(({ heard }) => heard === ending)) return undefined;
  const remedy = `if it has other words for that, give them, as in --${ending} 'its words'`;
  return `never prints that the game is ${ending}. --${ending} may be wrong: ${remedy}.`;
}

/** A sentence on the warnings that a program never gives, and one on each that it gives at every prompt. */
function misheardWarnings(ran: readonly Verdict[]): string[] {
  const never: string[] = [];
  const always: string[] = [];
  for (const warning of new Set(ran.filter(hasFailed).flatMap((verdict) => verdict.case.warning ?? []))) {
    const own = ran.filter((verdict) => verdict.case.warning === warning);
    const lines = own.map(({ answer }) => answer.prompts.map(({ warningLine }) => warningLine));
    if (lines.every((ofCase) => ofCase.at(-1) === undefined)) never.push(warning);
    else if (!lines.flat().includes(undefined)) {
      // The commonest is the one that is printed whether or not the warning is due.
      const [[line = ""]] = [...groupBy(lines.flat(), (text) => text)].sort((a, b) => b[1].length - a[1].length);
      always.push(
        `always gives the ${warning} warning, as in the line ${JSON.stringify(line)}. ${askForWords([warning])}`,
      );
    }
  }
  return never.length === 0
    ? always
    : [`never gives the ${listed(never, "or")} warning. ${askForWords(never)}`, ...always];
}

function askForWords(warnings: readonly string[]): string {
  const flags = warnings.map((warning) => `--warning ${warning}='its words'`);
  return `If it has other words for that, give them, as in ${flags.join(" ")}.`;
}

/** The commands with which no case passes, in a program that passes most of the others. */
function missingCommands(verdicts: readonly Verdict[]): string[] {
  return [...new Set(verdicts.flatMap((verdict) => verdict.case.verbs))].flatMap((verb) => {
    const using = verdicts.filter((verdict) => verdict.case.verbs.includes(verb));
    const others = verdicts.filter((verdict) => !using.includes(verdict));
    // A case in which the game goes on may pass because the command was ignored.
    const telling = using.filter((verdict) => verdict.case.ending !== "playing");
    const passesOthers = others.length > 2 * others.filter(hasFailed).length;
    if (telling.length < 2 || !telling.every(hasFailed) || !passesOthers) return [];
    const remedy = `give its word with --words ${verb}=WORD, or say that there is none with --words ${verb}=`;
    return [`wins or loses no case with ${verb} as it should. If your course differs, ${remedy}`];
  });
}
