import { clearScreenDown, createInterface, cursorTo, moveCursor } from "node:readline";
import { printable } from "../../core/words.js";
import { stdio } from "../../host/stdio.js";
import type { RemoteSeat } from "../../match/remote.js";

const HISTORY_LINES = 500;

interface TerminalPrompt {
  readonly done: Promise<"left" | "interrupted">;
  /** Prints without trampling the line that is being typed. */
  writeAbove(text: string): void;
  close(): void;
}

/** Takes a person's commands, with line editing, history and completion. */
export function askAtTerminal(seat: RemoteSeat): TerminalPrompt {
  const { stdin: input, stdout: output } = stdio;
  const completer = (line: string): [string[], string] => [seat.frames.complete(line).map(printable), line];
  const editor = createInterface({
    input,
    output,
    completer,
    historySize: HISTORY_LINES,
    removeHistoryDuplicates: true,
  });
  let result: "left" | "interrupted" = "left";
  let showing = false;
  let open = true;

  const show = (): void => {
    const { prompt, outcome } = seat.status;
    if (!open || outcome !== null) return;
    editor.setPrompt(prompt ?? "");
    editor.prompt(true);
    showing = true;
  };
  // Pasted lines all arrive at once, long before their turns. Each is shown again above its answer.
  const pasted: boolean[] = [];
  editor.on("line", () => {
    pasted.push(!showing || pasted.length > 0);
    showing = false;
  });
  editor.on("SIGINT", () => {
    if (editor.line !== "") {
      editor.write(null, { ctrl: true, name: "e" });
      editor.write(null, { ctrl: true, name: "u" });
      return;
    }
    result = "interrupted";
    editor.close();
  });
  editor.on("close", () => {
    if (showing) output.write("\n");
    open = false;
    showing = false;
  });

  const converse = async (): Promise<"left" | "interrupted"> => {
    show();
    for await (const line of editor) {
      if (pasted[0]) output.write(`${seat.status.prompt ?? ""}${printable(line)}\n`);
      await seat.submit(line, !pasted[0]);
      pasted.shift();
      if (pasted.length === 0) show();
    }
    return result;
  };

  return {
    done: converse(),
    writeAbove(text) {
      if (text === "") return;
      const wasShowing = showing;
      if (wasShowing) {
        moveCursor(output, 0, -editor.getCursorPos().rows);
        cursorTo(output, 0);
        clearScreenDown(output);
      }
      showing = false;
      output.write(seat.status.outcome === null ? `${text}\n` : text);
      if (wasShowing) show();
    },
    close: () => editor.close(),
  };
}
