import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { MAIN, ROOT, scratch } from "../support/warren.js";

export const HAS_TMUX = spawnSync("tmux", ["-V"]).status === 0;

const quoted = (word) => `'${String(word).replaceAll("'", "'\\''")}'`;

/**
 * Runs the built command in a real terminal of 80 by 24, under a shell that then reports how it was left. If the command
 * `stops`, the shell has job control, and Enter brings the command back.
 */
export function inTerminal(args, env = {}, stops = false) {
  const file = scratch();
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", file("socket"), ...words.map(String)], { encoding: "utf8" });
  const unset = ["CI", "NO_COLOR", "FORCE_COLOR"].flatMap((name) => ["-u", name]);
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const command = ["env", ...unset, ...settings, process.execPath, MAIN, ...args].map(quoted).join(" ");
  const script = `
    echo "what was here before"
    modes=$(stty -g)
    ${stops ? "set -m" : ""}
    sh -c ${quoted(`echo $$ > ${quoted(file("pid"))}; exec ${command}`)}
    ${stops ? "echo stopped; read _; fg" : ""}
    status=$?
    [ "$modes" = "$(stty -g)" ] && modes=restored
    echo "status $status, modes $modes"
    read _`;
  tmux("new-session", "-d", "-x", 80, "-y", 24, "-c", ROOT, "sh", file("script", script));
  onTestFinished(() => void tmux("kill-server"));

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const shows = async (pattern) => {
    await expect.poll(screen, { timeout: 60_000, interval: 100 }).toMatch(pattern);
    return screen();
  };
  return {
    screen,
    shows,
    press: (...keys) => tmux("send-keys", "--", ...keys),
    resize: (width, height) => tmux("resize-window", "-x", width, "-y", height),
    signal: (name) => process.kill(Number(readFileSync(file("pid"), "utf8")), name),
    /** Waits for the command to end, checks that the terminal is as it was found, and returns all that it shows. */
    async exits(status) {
      await shows(/status \d+, modes/);
      const text = screen("-J", "-S", "-");
      expect(text).toContain(`status ${status}, modes restored`);
      expect(text).toContain("what was here before");
      const flags = "alternate #{alternate_on}, cursor #{cursor_flag}, wrap #{wrap_flag}";
      expect(tmux("display-message", "-p", flags).trim()).toBe("alternate 0, cursor 1, wrap 1");
      return text;
    },
  };
}
