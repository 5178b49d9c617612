import { Finding, InputError } from "../../core/errors.js";
import type { Game, Maths, Scenario } from "../../core/game.js";
import { behaviourNames, compileBehaviour } from "../behaviours/compile.js";
import { Roster } from "../behaviours/roster.js";
import type { ModeNames } from "../behaviours/state-reader.js";
import type { Host } from "../host.js";
import { decodeScenario, encodeScenario } from "../state/scenario-data.js";
import type { Step } from "./step.js";

const FORMAT = "warren-recording";
/** Version 2 adds schedules, and 3 messages, seats and waits. A recording has the lowest that holds it. */
const VERSION = 3;
/** Every line ends with a checksum of the rest of it and of the line before. */
const SEALED = /,"sum":"([0-9a-f]{16})"\}$/;

interface RecordingHeader {
  readonly seed: number;
  readonly scenario: Scenario;
  /** The names of each behaviour's modes, so that a replay can show them without the behaviour. */
  readonly states: ModeNames;
  /** Set when its creatures may send messages. */
  readonly talks?: boolean;
  /** Set when its ticks may hold the commands of `others`: the creatures that people steered. */
  readonly seats?: readonly number[];
  /** Set when its ticks hold schedules: the name of their discipline. */
  readonly locking?: string;
  /** Set when threads wait or wake in those schedules. */
  readonly waits?: boolean;
  /** Only "portable" is stored, so a recording that does not say is read as "native". */
  readonly maths?: Maths;
}

export interface Recording extends RecordingHeader {
  /** With whatever was undone left out. */
  readonly steps: readonly Step[];
  /** How many steps had been made when the player first had help. */
  readonly assistedAt: number | undefined;
  /** Whether it stopped in the middle of a line, which was dropped. */
  readonly torn: boolean;
}

type Entry = Step | { readonly kind: "back"; readonly to: number } | { readonly kind: "assisted" };

export function headerOf(game: Game, scenario: Scenario, seed: number): RecordingHeader {
  const { names, words } = new Roster(game, game.cast(scenario.setup));
  const modesOf = (name: string): string[] =>
    compileBehaviour(game, name, scenario.options).chart.modes.map((mode) => mode.name);
  const states = names.filter((name) => behaviourNames(game).includes(name)).map((name) => [name, modesOf(name)]);
  return { seed, scenario, states: Object.fromEntries(states), talks: words.length > 0, maths: game.maths };
}

function checksum(host: Host, previous: string, body: string): string {
  return host.sha256(previous, body).slice(0, 16);
}

/** Writes a recording, a whole line at a time. It only ever appends, so what is written is always a recording. */
export class Recorder {
  private sum = "";
  private length = 0;
  private assisted = false;

  constructor(
    private readonly host: Host,
    private readonly write: (line: string) => void,
    { seed, states, scenario, talks, seats, locking, waits, maths }: RecordingHeader,
  ) {
    const version = talks || seats || waits ? 3 : locking === undefined ? 1 : 2;
    const portable = maths === "portable" ? maths : undefined;
    this.append({
      format: FORMAT,
      version,
      seed,
      talks: talks || undefined,
      seats,
      locking,
      waits: waits || undefined,
      maths: portable,
      states,
      scenario: encodeScenario(scenario),
    });
  }

  /** `step` must hold its intents. */
  add(step: Step): void {
    this.append(step);
    this.length++;
  }

  /** Only the first `length` steps still count. */
  cutTo(length: number): void {
    if (length < this.length) this.append({ kind: "back", to: length } satisfies Entry);
    this.length = length;
  }

  markAssisted(): void {
    if (!this.assisted) this.append({ kind: "assisted" } satisfies Entry);
    this.assisted = true;
  }

  private append(value: object): void {
    const body = JSON.stringify(value).slice(0, -1);
    this.sum = checksum(this.host, this.sum, body);
    this.write(`${body},"sum":"${this.sum}"}\n`);
  }
}

/** A whole recording as one text. The steps must hold their intents. */
export function recordingText(host: Host, header: RecordingHeader, steps: readonly Step[]): string {
  const lines: string[] = [];
  const recorder = new Recorder(host, (line) => lines.push(line), header);
  for (const step of steps) recorder.add(step);
  return lines.join("");
}

/** Reads a recording a line at a time, and checks each against the chain of checksums. */
export class RecordingReader {
  private header: RecordingHeader | undefined;
  private readonly steps: Step[] = [];
  private assistedAt: number | undefined;
  private sum = "";
  private torn = false;

  constructor(
    private readonly host: Host,
    private readonly name: string,
  ) {}

  /** `unterminated`: the file ends with this line, and no line break. */
  feed(text: string, lineNumber: number, unterminated: boolean): void {
    const line = text.trim();
    if (line === "") return;
    const sealed = SEALED.exec(line);
    if (this.header === undefined) this.refuseStranger(line, sealed !== null);
    if (sealed === null && unterminated) {
      this.torn = true;
      return;
    }
    const altered = (how: string): Finding =>
      new Finding(`${this.name}, line ${lineNumber}: It does not verify: ${how}.`);
    this.sum = checksum(this.host, this.sum, line.slice(0, sealed?.index));
    if (sealed?.[1] !== this.sum)
      throw altered("the checksum does not match, so the file was changed at or just before this line");
    try {
      this.accept(JSON.parse(line));
    } catch {
      throw altered("this is no line of a recording");
    }
  }

  end(): Recording {
    const { header, steps, assistedAt, torn } = this;
    if (header !== undefined) return { ...header, steps, assistedAt, torn };
    throw new InputError(`${this.name} ${torn ? "was cut off in its first line, and holds no run" : "is empty"}.`);
  }

  private refuseStranger(line: string, sealed: boolean): void {
    const start = `{"format":"${FORMAT}","version":`;
    const version = line.startsWith(start) ? Number.parseInt(line.slice(start.length), 10) : undefined;
    if (version !== undefined && version > VERSION) {
      throw new InputError(`${this.name} is a recording of version ${version}. It needs a newer Warren.`);
    }
    if (version !== undefined || sealed || start.startsWith(line)) return;
    throw new InputError(
      `${this.name}, line 1: This is not a recording. \`warren play\` and \`watch\` make one with --record FILE.`,
    );
  }

  private accept({ sum: _, ...value }: { sum: string }): void {
    if (this.header === undefined) {
      const { seed, states, scenario, talks, seats, locking, waits, maths = "native" } = value as RecordingHeader;
      this.header = {
        seed,
        states: { ...states },
        scenario: decodeScenario(scenario),
        talks,
        seats,
        locking,
        waits,
        maths,
      };
      if (seats !== undefined && !seats.every(Number.isSafeInteger)) throw new TypeError();
      if (!Number.isSafeInteger(seed) || typeof this.header.scenario.game !== "string") throw new TypeError();
      return;
    }
    const entry = value as Entry;
    if (entry.kind === "assisted") this.assistedAt ??= this.steps.length;
    else if (entry.kind === "back") {
      this.steps.length = Math.min(entry.to, this.steps.length);
      if (this.assistedAt !== undefined) this.assistedAt = Math.min(this.assistedAt, entry.to);
    } else if (["tick", "edit", "quit"].includes(entry.kind)) this.steps.push(entry);
    else throw new TypeError();
  }
}
