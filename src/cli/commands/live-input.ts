import { stdio } from "../../host/stdio.js";
import { MAX_COMMAND_LENGTH } from "../../match/lines.js";
import type { RemoteSeat } from "../../match/remote.js";
import { LineSource, OVERLONG } from "../../scenario/line-source.js";

export async function submitAll(seat: RemoteSeat, commands: LineSource | undefined): Promise<void> {
  for await (const line of scriptOf(commands, false)) if (seat.status.outcome === null) await seat.submit(line);
}

/** The commands that followed the world and then, if asked for, those on standard input. */
export async function* scriptOf(commands: LineSource | undefined, thenStandardInput: boolean): AsyncGenerator<string> {
  const fromStandardInput = commands?.isStandardInput === true;
  if (fromStandardInput && stdio.stdin.isTTY && !thenStandardInput) {
    // Only what was pasted along with the world. The rest is typed at the prompt.
    for (let line = commands.buffered(); line !== undefined; line = commands.buffered()) yield line;
    return;
  }
  if (commands !== undefined) yield* linesOf(commands);
  if (thenStandardInput && !fromStandardInput) yield* linesOf(LineSource.of("-"));
}

async function* linesOf(source: LineSource): AsyncGenerator<string> {
  for (;;) {
    const line = await source.next(MAX_COMMAND_LENGTH);
    if (line === undefined) return;
    // The line itself was never held whole. One that is just too long gets the same refusal.
    yield line === OVERLONG ? ".".repeat(MAX_COMMAND_LENGTH + 1) : line;
  }
}
