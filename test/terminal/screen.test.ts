import { describe, expect, test } from "vitest";
import { chainOf } from "../scenario/chains.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { HAS_TMUX, inTerminal } from "./tmux.js";

const skipped = !HAS_TMUX && process.env.CI !== "true";
if (skipped)
  console.warn("tmux is not installed, so the tests of the full-screen view in a real terminal are skipped.");

/** Two rooms, a key in the first, and a locked exit in the second. */
const TWO_ROOMS = "2 2 1 1\n0 1 1\n1 -1 0\n0 1\n0 0 0\n1 1\n1\n";
const SLOW_PRISON = ["watch", "prison", "--seed", 1, "--speed", 0.01, "--workers", 1];
const FAULTY_GUARD = `
  import { defineBehaviour } from "warren-sim";
  import { createMachine } from "xstate";
  export default defineBehaviour({
    game: "maze", role: "guard", name: "faulty", summary: "talks, then throws",
    machine: createMachine({ initial: "on", states: { on: { meta: { tactic: "talk" } } } }),
    tactics: {
      talk({ tick }) {
        if (tick > 1) throw new Error("out of order");
        console.log("a word from a guard");
        return "wait";
      },
    },
  });`;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for escape sequences
const COLOUR = /\u001b\[(\d+;)*3[1-7]m/;

describe.skipIf(skipped)("in a real terminal", () => {
  test("each game ends by itself with the digest of an unwatched run", async () => {
    // All at once, since each holds its last picture for two seconds.
    const commands = ["prison", "wumpus", "race"].map((name) => ["watch", name, "--seed", 3, "--speed", "max"]);
    for (const [args, terminal] of commands.map((args) => [args, inTerminal(args)])) {
      const lines = await warrenJson([...args, "--quiet", "--workers", 1]);
      const left = await terminal.exits(0);
      expect(left).toContain(lines.at(-1).digest);
      expect(left).not.toContain("Events");
    }
  });

  test("keys step, go back and change speed, the picture follows a resize, and SIGTERM restores the terminal, even with CI set", async () => {
    const terminal = inTerminal(SLOW_PRISON, { CI: "true" });
    await terminal.shows(/tick 0 .* running[\s\S]*EXIT[\s\S]*Events/);
    terminal.press("Right", "Right", "Right");
    await terminal.shows(/tick 3 .* paused/);
    terminal.press("Left", "+");
    await terminal.shows("tick 2 of 3 · 0.25/s · paused");
    terminal.resize(120, 40);
    await terminal.shows(/^.{114}paused\n(.*\n){38}Space go on/);
    terminal.press("?");
    await terminal.shows("go to the latest tick");
    terminal.signal("SIGTERM");
    await terminal.exits(143);
  });

  test("the cave's P marks visited rooms, and the picture fits a window that was resized during Ctrl-Z", async () => {
    const terminal = inTerminal(["play", "wumpus", "--screen", "--seed", 3, "--workers", 1], {}, true);
    await terminal.shows("tick 0");
    terminal.press("C-z");
    await terminal.shows("stopped");
    terminal.resize(120, 50);
    terminal.press("Enter");
    await terminal.shows(/^.*tick 0.*\n(.*\n){48}.*\S/);
    terminal.press("P", "Enter");
    await terminal.shows("the rooms visited");
    terminal.press("C-c");
    await terminal.exits(130);
  });

  test("typed, completed and recalled commands win a game in real time", async () => {
    const terminal = inTerminal(["play", scratch()("two.txt", TWO_ROOMS), "--realtime", "--speed", 20]);
    await terminal.shows("^P");
    terminal.press("pass 1", "Enter");
    await terminal.shows(/0 > pass 1/);
    terminal.press("pick", "Tab", "Enter");
    await terminal.shows(/\d > Pick up /);
    terminal.press("pass 0", "Enter");
    await terminal.shows("EXIT#");
    terminal.press("unl");
    const tick = Number(/tick (\d+)/.exec(await terminal.shows(/^> unl$/m))[1]);
    await terminal.shows(new RegExp(`tick (?!${tick} )[\\s\\S]*^> unl$`, "m"));
    terminal.press("ock 1", "Enter");
    await terminal.shows(/EXIT(?!#)/);
    terminal.press("Enter", "Up", "Up", "Up", "Up", "Enter");
    expect(await terminal.exits(0)).toMatch(/won/i);
  });

  test("single keys, pressed ahead of the picture, win the tutorial in stepped play, with a typed command between", async () => {
    const terminal = inTerminal(["play", "tutorial", "--screen"]);
    await terminal.shows(/Space Wait +1 Pick up the rusty key/);
    terminal.press("1", "1", "Right", "Down", "1", "Up", "Right", "drop", "Enter", "take brass", "Enter", "Right", "3");
    await terminal.shows(/tick 11\n[\s\S]*1 Abandon Mara[\s\S]*3 Go through the front door/);
    terminal.press("3");
    await terminal.shows(/won after 12 ticks.*\nYou took 12 moves. There is no shorter way.\nGo on to nightwatch\?/);
    terminal.press("Enter");
    await terminal.shows(/nightwatch · play[\s\S]*Space Wait/);
    terminal.press("C-d");
    expect(await terminal.exits(0)).toContain("nightwatch: stopped after 0 ticks");
  });

  test("at the prompt, a win leads on to a designer's next file, and each level has a recording of its own", async () => {
    const path = scratch();
    const [first] = chainOf(path, ["one.yaml", "two.yaml", "three.yaml"]);
    const terminal = inTerminal(["play", first, "--seed", 1, "--workers", 1, "--record", path("game.warren")]);
    await terminal.shows(/^>/m);
    terminal.press("wait", "Enter", "go out", "Enter");
    await terminal.shows(/You took 2 moves. The shortest way takes 1.\nGo on to two\?/);
    terminal.press("what", "Enter", "y", "Enter");
    await terminal.shows(/game-2.warren[\s\S]*^>/m);
    terminal.press("go out", "Enter");
    await terminal.shows(/You took 1 move. There is no shorter way.\nGo on to three\?/);
    terminal.press("n", "Enter");
    expect(await terminal.exits(0)).toContain(`To play the next level: warren play ${path("three.yaml")}`);
    expect((await warren(["replay", path("game-2.warren")])).stdout).toContain("two: won after 1 tick");
  });

  test("at the scrolling prompt the map is drawn, and through a pipe it is still a list", async () => {
    const terminal = inTerminal(["play", "tutorial"]);
    await terminal.shows(/^escapees, you included\.$[\s\S]*^>/m);
    terminal.press("map", "Enter");
    await terminal.shows(/│ @ k +│═+#═+┆[\s\S]*@ you +k rusty key +# locked/);
    const { stdout } = await warren(["play", "tutorial"], { input: ["map"] });
    expect(stdout).toMatch(/@ cell +-> corridor/);
  });

  test("a replay stays open at its end, so that it can be gone back through", async () => {
    const recording = scratch()("race.warren");
    await warren(["watch", "race", "--seed", 3, "--speed", "max", "--record", recording]);
    const terminal = inTerminal(["replay", recording, "--speed", "max"]);
    await terminal.shows("The end.");
    terminal.press("Home");
    await terminal.shows(/tick 0 of \d+/);
    terminal.press("q");
    await terminal.exits(0);
  });

  test("what a behaviour prints goes to the log, and its failure is told on the restored terminal", async () => {
    const terminal = inTerminal([
      ...SLOW_PRISON,
      "--load",
      scratch()("guard.mjs", FAULTY_GUARD),
      "--set",
      "guards=faulty",
    ]);
    await terminal.shows("Events");
    terminal.press("Right");
    await terminal.shows(/^ +\d a word from a guard$/m);
    terminal.press("Right");
    expect(await terminal.exits(3)).toContain("out of order");
  });

  test("Ctrl-C restores the terminal, and NO_COLOR takes the colour away", async () => {
    const plain = inTerminal(SLOW_PRISON, { NO_COLOR: "1" });
    await plain.shows("Events");
    expect(plain.screen("-e")).not.toMatch(COLOUR);
    plain.press("C-c");
    await plain.exits(130);
  });

  test("SIGHUP restores the terminal from a picture in colour", async () => {
    const terminal = inTerminal(SLOW_PRISON);
    await terminal.shows("Events");
    expect(terminal.screen("-e")).toMatch(COLOUR);
    terminal.signal("SIGHUP");
    await terminal.exits(129);
  });
});
