import { InputError } from "../../core/errors.js";
import { drawSeed } from "../../engine/seeds.js";
import { nodeHost } from "../../host/node.js";
import { stdio } from "../../host/stdio.js";
import { audit } from "../../plugins/audit/auditor.js";
import { Environment } from "../../tools/env/environment.js";
import { greeting, serve } from "../../tools/env/protocol.js";
import type { ScenarioFlags } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note, printJson } from "../output.js";

export async function env(argument: string, flags: ScenarioFlags & { readonly copies: number }): Promise<void> {
  if (argument === "-") throw new InputError("Standard input carries the requests, so give the scenario as a file.");
  const { game, resolve } = await openSource(argument, flags);
  const seed = flags.seed ?? drawSeed();
  const scenario = await resolve(flags.set);
  await audit(game, scenario, seed, flags);
  const environment = await Environment.open(nodeHost, game, scenario, flags.copies, seed);
  await printJson({ ...greeting(environment), seed });
  const { stdin, stdout } = stdio;
  if (flags.json) return;
  if (stdin.isTTY || stdout.isTTY)
    return note("The rest of the protocol is binary, for a program at the end of a pipe. See docs/agents.md.");
  await serve(environment, stdin, (head, body) => {
    stdout.cork();
    stdout.write(head);
    const written = new Promise<void>((resolve) => stdout.write(body, () => resolve()));
    stdout.uncork();
    return written;
  });
}
