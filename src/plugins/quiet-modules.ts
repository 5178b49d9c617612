// Users' code gets copies of the modules that can reach standard output without its stream. Node's own stay as they are.
type Change = (args: unknown[]) => unknown[];

const [STDOUT, STDERR] = [1, 2];
const STDOUT_PATHS: readonly unknown[] = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const WRITERS = [
  "write",
  "writeSync",
  "writev",
  "writevSync",
  "writeFile",
  "writeFileSync",
  "appendFile",
  "appendFileSync",
];
const STARTERS = ["spawn", "spawnSync", "execSync", "execFileSync", "fork"];

/** What `require(name)` gave, with standard error in the place of standard output. */
export function quietModule(name: string, module: object): object {
  switch (name.replace(/^node:/, "")) {
    case "fs": {
      const promises = quietModule("fs/promises", Reflect.get(module, "promises"));
      const writing = changed(module, WRITERS, redirectTo(STDERR));
      return { ...changed(writing, ["open", "openSync"], redirectTo("/dev/stderr")), promises };
    }
    case "fs/promises":
      return changed(module, ["open", "writeFile", "appendFile"], redirectTo("/dev/stderr"));
    case "child_process":
      return changed(module, STARTERS, (args) => args.map(withoutStdout));
    default:
      return module;
  }
}

/** Standard error may be a socket, which cannot be opened by its path, so its descriptor is used where one will do. */
function redirectTo(stderr: number | string): Change {
  return ([target, ...rest]) => [target === STDOUT || STDOUT_PATHS.includes(target) ? stderr : target, ...rest];
}

/** A child process's options, with standard error wherever it would have been given standard output. */
function withoutStdout(options: unknown): unknown {
  const given = (options as { stdio?: unknown } | undefined)?.stdio;
  const list = given === "inherit" ? [given, given, given] : given;
  if (!Array.isArray(list)) return options;
  const diverted = list.map((to, index) => (to === STDOUT || (index === STDOUT && to === "inherit") ? STDERR : to));
  return { ...(options as object), stdio: diverted };
}

function changed(module: object, names: readonly string[], change: Change): object {
  const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown =>
    Reflect.apply(target, self, change(args));
  const replaced = names.map((name) => [name, new Proxy(Reflect.get(module, name), { apply })]);
  return { ...module, ...Object.fromEntries(replaced) };
}
