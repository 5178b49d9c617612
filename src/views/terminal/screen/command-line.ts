import { createInterface, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";

/** The command line as it is to be drawn. */
export interface Typing {
  readonly text: string;
  /** An index into `text`. */
  readonly cursor: number;
  /** The completions among which Tab could not choose. */
  readonly choices: readonly string[];
}

const LONGEST_LINE = 1000;

/** A line being typed. Node's readline does the editing and keeps the history, but is given no screen to write on. */
export class CommandLine {
  private readonly editor: Interface = createInterface({ input: new PassThrough(), terminal: true, historySize: 200 });
  private choices: readonly string[] = [];

  constructor(
    private readonly complete: (line: string) => string[],
    submit: (line: string) => void,
  ) {
    this.editor.on("line", submit);
  }

  get typing(): Typing {
    return { text: this.editor.line, cursor: this.editor.cursor, choices: this.choices };
  }

  press(key: Key): void {
    const { line } = this.editor;
    if (key.name === "tab") {
      this.completeLine();
      return;
    }
    this.choices = [];
    const inserts = !key.ctrl && !key.meta && /^\P{Cc}+$/u.test(key.sequence ?? "");
    if (key.name === "escape") this.replace("");
    else if (!inserts || line.length < LONGEST_LINE) this.editor.write(key.sequence ?? "", key);
  }

  /** Fills in as much as all completions share. When that adds nothing, each Tab takes the next of them. */
  private completeLine(): void {
    const { line } = this.editor;
    if (this.choices.length > 1) {
      this.replace(this.choices[(this.choices.indexOf(line) + 1) % this.choices.length]);
      return;
    }
    this.choices = this.complete(line);
    let shared = this.choices[0] ?? "";
    while (!this.choices.every((choice) => choice.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length >= line.length) this.replace(shared);
    if (this.choices.length === 1) this.choices = [];
  }

  private replace(line: string): void {
    for (const name of ["e", "u"]) this.editor.write("", { ctrl: true, name });
    this.editor.write(line);
  }
}
