// Several people at one terminal, or at the two ends of one pipe.
import { listed, printable, unknownName } from "../../core/words.js";
import { addressed, withoutComment } from "../../match/lines.js";
import type { Report, Status } from "../../match/protocol.js";
import type { RemoteSeat } from "../../match/remote.js";
import { aliasesOf } from "../../match/seating.js";
import { jsonLine } from "./json-line.js";

interface SharedOptions {
  readonly json: boolean;
  /** Each is "NAME: command". */
  readonly lines: AsyncIterable<string>;
  /** People are typing, and are told whose moves are still to come. */
  readonly prompts: boolean;
  /** May return a promise, to be waited for when the reader is slow. */
  write(text: string): void | Promise<void>;
}

/** Shows each seat's reports under its name, until the game ends or the input does. */
export async function showShared(seats: readonly RemoteSeat[], options: SharedOptions): Promise<"ended" | "left"> {
  const { json, write } = options;
  const { match } = seats[0];
  const last = seats[seats.length - 1];
  const reports: Report[] = [];
  let written: void | Promise<void>;
  let asked = "";
  const show = (text: string): void => {
    const prompt = options.prompts ? promptOf(last.status) : "";
    if (text !== "" || prompt !== asked) written = write(`${asked === "" ? "" : "\n"}${text}${prompt}`);
    asked = prompt;
  };
  for (const seat of seats) seat.listen({ report: (report) => void reports.push(report) });
  // The seats hear the news one after another, so the last to hear it has it all shown, a tick at a time.
  last.listen({
    change() {
      const inOrder = reports.splice(0).sort((one, other) => one.tick - other.tick);
      show(inOrder.map(json ? jsonLine : textOf).join(""));
    },
  });

  const feed = async (): Promise<"left"> => {
    for await (const line of options.lines) {
      asked = "";
      const seat = addressee(line, seats);
      if (seat !== undefined) await seat.request({ type: "submit", line, isTyped: options.prompts });
      else if (withoutComment(line) === "") show("");
      else show(json ? jsonLine(misaddressed(line, seats)) : `${printable(misaddressed(line, seats).text)}\n`);
      await written;
      if (last.status.hasEnded) break;
    }
    const isStuck = ({ waitingFor, realtime }: Status): boolean =>
      realtime ? seats.every(({ status }) => status.queued.length === 0) : waitingFor.some(({ isBot }) => !isBot);
    if (!last.status.hasEnded && !isStuck(last.status)) await last.next(isStuck);
    return "left";
  };

  await Promise.race([match.failed, match.begin()]);
  await Promise.race([match.failed, last.ended, feed()]);
  if (asked !== "") await write("\n");
  return last.status.hasEnded ? "ended" : "left";
}

/** As in the flags, a name counts for more than a title or a number. */
function addressee(line: string, seats: readonly RemoteSeat[]): RemoteSeat | undefined {
  const { game, plan } = seats[0].match;
  const called = (namesOf: (status: Status) => string[]): RemoteSeat | undefined =>
    seats.find(({ status }) => addressed(line, namesOf(status)) !== undefined);
  return (
    called(({ seat }) => [seat as string]) ??
    called(({ creature }) => aliasesOf(game.cast(plan.scenario.setup), creature))
  );
}

function promptOf({ waitingFor, hasEnded }: Status): string {
  const names = waitingFor.flatMap(({ name, isBot }) => (isBot ? [] : name));
  if (hasEnded) return "";
  return printable(names.length > 0 ? `Waiting for ${listed(names)}. Type NAME: command > ` : "NAME: command > ");
}

function textOf({ seat, tick, command, text }: Report): string {
  if (text === "" && command === null) return "";
  return `${printable(`-- ${seat}, tick ${tick}${command === null ? "" : `: ${command}`} --\n${text}`)}\n\n`;
}

/** The answer to a line that names none of the seats. */
function misaddressed(line: string, seats: readonly RemoteSeat[]): { readonly text: string } & Record<string, unknown> {
  const names = seats.map(({ status }) => status.seat as string);
  const [, typed] = /^([^:]*):/.exec(line) ?? [];
  const fault = typed === undefined ? "Say whose command it is." : unknownName("seat here called", typed.trim(), names);
  const text = /^(q|quit|exit)$/i.test(withoutComment(line))
    ? `Say who leaves, as in "${names[0]}: quit". The game ends when all have left, or with the input (Ctrl-D).`
    : `${fault} A line is NAME: command, as in "${names[0]}: help".`;
  return { seat: null, tick: seats[0].status.tick, command: line.trim().slice(0, 200), ok: false, outcome: null, text };
}
