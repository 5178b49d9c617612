/** A piece of a text that was laid out for a terminal. All but a drawing can be wrapped again for a narrow panel. */
export type Block =
  | { readonly kind: "prose" | "drawing"; readonly text: string }
  | { readonly kind: "pairs"; readonly rows: readonly (readonly [term: string, meaning: string])[] };

/** Runs of spaces, which prose never has. */
const ALIGNED = /\S {2}| {4}/;
/** An indented row of exactly two columns, as in a list of commands or doors. */
const PAIR = /^ {2}(\S+(?: \S+)*) {2,}(\S+(?: \S+)*)$/;

export function blocksOf(text: string): Block[] {
  const runs = runsOf(text.split("\n"));
  const isDrawing = (run: string[]): boolean => ALIGNED.test(run[0]) && !run.every((line) => PAIR.test(line));
  const [start, end] = [runs.findIndex(isDrawing), runs.findLastIndex(isDrawing) + 1];
  if (start < 0) return runs.map(wrappable);
  const drawing: Block = { kind: "drawing", text: runs.slice(start, end).flat().join("\n") };
  return [...runs.slice(0, start).map(wrappable), drawing, ...runs.slice(end).map(wrappable)];
}

/** Groups neighbouring lines that are all aligned, or all not. */
function runsOf(lines: readonly string[]): string[][] {
  const runs: string[][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last !== undefined && ALIGNED.test(last[0]) === ALIGNED.test(line)) last.push(line);
    else runs.push([line]);
  }
  return runs;
}

function wrappable(run: readonly string[]): Block {
  const matches = run.map((line) => PAIR.exec(line)).filter((match) => match !== null);
  if (matches.length > 0) return { kind: "pairs", rows: matches.map(([, term, meaning]) => [term, meaning]) };
  // Joins the lines of a sentence that was wrapped for a terminal.
  return { kind: "prose", text: run.join("\n").replace(/(?<=.{60}[\w,;])\n(?=[a-z\d])/g, " ") };
}
