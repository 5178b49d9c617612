import { once } from "node:events";
import { start } from "../support/warren.js";

/** Starts `warren edit`. `call` makes a request as the page would: a GET, or with a body a POST. */
export async function editing(file, cwd, flags = []) {
  const runs = flags.includes("--runs") ? [] : ["--runs", 200];
  const { child, output, done } = start(["edit", file, "--json", "--seed", 1, ...runs, ...flags], { cwd });
  await Promise.race([once(child.stdout, "data"), done]);
  if (output.stdout === "") throw new Error(output.stderr);
  const { url } = JSON.parse(output.stdout);
  const { origin, search } = new URL(url);
  const call = (path, body?, { query = search, headers = { origin } } = {}) =>
    fetch(`${origin}/${path}${query}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  return { url, origin, call, child, output };
}
