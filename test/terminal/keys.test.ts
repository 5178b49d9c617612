import { expect, test } from "vitest";
import { CommandLine } from "../../src/views/terminal/screen/command-line.js";
import { controlFor } from "../../src/views/terminal/screen/keys.js";

const COMMANDS = ["pass 0", "pass 1", "pickup brass key", "wait"];

/** A command line, and a way to press keys on it: "<name>" is a special key, and anything else is typed. */
function commandLine() {
  const given = [];
  const line = new CommandLine(
    (start) => COMMANDS.filter((command) => command.startsWith(start)),
    (command) => given.push(command),
  );
  const press = (keys) => {
    for (const [sequence, name] of keys.matchAll(/<(\w+)>|./gu))
      line.press(name ? { name, sequence: "\u001b" } : { sequence });
    return line.typing;
  };
  return { given, press };
}

test("no key that types a character steers the run while there is a command line", () => {
  for (let code = 32; code < 127; code++) {
    const sequence = String.fromCharCode(code);
    const name = sequence === " " ? "space" : /\w/.test(sequence) ? sequence.toLowerCase() : undefined;
    expect(controlFor({ sequence, name }, true)).toBeUndefined();
  }
  expect(controlFor({ sequence: " ", name: "space" }, false)).toBe("pause");
  expect(controlFor({ name: "p", ctrl: true }, true)).toBe("pause");
});

test("a line can be edited in the middle, given, and called back", () => {
  const { given, press } = commandLine();
  expect(press("waxt<left><backspace>i")).toMatchObject({ text: "wait", cursor: 3 });
  expect(press("<return>look<return>").text).toBe("");
  expect(given).toEqual(["wait", "look"]);
  expect(press("<up><up>").text).toBe("wait");
  expect(press("<escape>").text).toBe("");
});

test("Tab completes as far as it can, and then goes through the choices", () => {
  const { press } = commandLine();
  expect(press("pi<tab>")).toMatchObject({ text: "pickup brass key", choices: [] });
  expect(press("<escape>pa<tab>")).toMatchObject({ text: "pass ", choices: ["pass 0", "pass 1"] });
  expect([press("<tab>").text, press("<tab>").text, press("<tab>").text]).toEqual(["pass 0", "pass 1", "pass 0"]);
  expect(press("<escape>zz<tab>").text).toBe("zz");
});
