// A program in plain JavaScript has no type checker, so what the types promise is checked here.
import { InputError } from "../core/errors.js";
import { unknownName } from "../core/words.js";

const CHOICES: Readonly<Record<string, readonly string[]>> = {
  engine: ["actors", "tables"],
  invariants: ["sampled", "all"],
};

export function checkWhole(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return;
  throw new InputError(`${name} must be a whole number from ${least}, but found ${value}.`);
}

/** It only warns, because a program that passes more than is read must go on working. */
export function warnOfSlips<Options extends object>(
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!(known as readonly string[]).includes(name)) warn(unknownName("option", name, known));
    else if (CHOICES[name]?.includes(value) === false)
      warn(unknownName(`choice of ${name}`, String(value), CHOICES[name]));
  }
}

function warn(text: string): void {
  if (typeof globalThis.process?.emitWarning === "function") process.emitWarning(text, "WarrenWarning");
  else console.warn(text);
}
