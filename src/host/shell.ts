import { type ChildProcessWithoutNullStreams, type SpawnOptions, spawn } from "node:child_process";

/** A shell's statuses for a program that it cannot run, and for one that it cannot find (9009 on Windows). */
export const NOT_RUN: readonly number[] = [126, 127, 9009];

/**
 * Node gives a child sockets, which Linux cannot open again as /dev/stdin, /dev/stdout or /dev/stderr. This puts a real
 * pipe before each, with `cat` between. `pipe R W` opens both ends of a new one, which it takes from a short-lived
 * holder. A plain pipeline would not do: it hides the command's status, and waits for whatever the command left running.
 * The two `cat`s that carry output leave the process group, so that the last words of a killed command still arrive.
 */
const REAL_PIPES = `
  pipe() {
    holder=$(: | /bin/sh -c 'echo $$; exec sleep 60 >&-' 2>&- 3<&- &)
    eval "exec $1</proc/$holder/fd/0 $2>/proc/$holder/fd/0"
    kill "$holder"
  }
  if [ -d /proc/$$/fd ] && command -v setsid >/dev/null; then
    pipe 4 5; pipe 6 7
    setsid /bin/sh -c 'cat <&4 2>&- & cat <&6 >&2 2>&- &' </dev/null 3<&- 5>&- 7>&-
    exec >&5 2>&7 4<&- 5>&- 6<&- 7>&-
    pipe 4 5
    exec 6<&0
    cat <&6 >&5 2>&- 3<&- 4<&- &
    exec <&4 4<&- 5>&- 6<&-
  fi`;

/** Runs the command in `$1`, beside a watcher that kills their whole process group when descriptor 3 closes. */
const POSIX_WATCHER = `
  (read -r _ <&3; kill -s KILL 0) </dev/null >/dev/null 2>&1 &${REAL_PIPES}
  exec /bin/sh -c "$1" 3<&-`;

/** The same for Windows, which has no process groups, but can end a tree of processes. */
const WINDOWS_WATCHER = `
  const { spawn } = require("node:child_process");
  const shell = spawn(process.argv[1], { shell: true, stdio: "inherit", windowsHide: true });
  shell.on("exit", (status) => process.exit(status ?? 1));
  const end = () => spawn("taskkill", ["/pid", String(shell.pid), "/t", "/f"], { windowsHide: true });
  new (require("node:net").Socket)({ fd: 3 }).on("error", () => {}).on("close", end).resume();`;

/**
 * Starts a user's shell command, which cannot outlive this thread: the system closes descriptor 3 however the thread
 * or process ends, by SIGKILL too. It is also out of reach of Ctrl-C, which would look like a crash.
 */
export function startShell(
  command: string,
  options: Pick<SpawnOptions, "cwd" | "env"> = {},
): ChildProcessWithoutNullStreams {
  const [program, ...words] =
    process.platform === "win32"
      ? [process.execPath, "-e", WINDOWS_WATCHER, "--"]
      : ["/bin/sh", "-c", POSIX_WATCHER, "sh"];
  const stdio = ["pipe", "pipe", "pipe", "pipe"] satisfies "pipe"[];
  return spawn(program, [...words, command], { ...options, detached: true, windowsHide: true, stdio });
}

/** Kills the command, and whatever it started. */
export function killShell(child: ChildProcessWithoutNullStreams): void {
  child.stdio[3]?.destroy();
}

/** What may be the name of a file in a shell command: each word, without its quotes, and what follows its `=`. */
export function namesIn(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\\ |[^\s<>|;&])+/g) ?? [];
  const bare = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, "$1$2$3"));
  return [...new Set([command, ...bare.flatMap((word) => [word, word.slice(word.indexOf("=") + 1)])])];
}
