import { expect, test } from "vitest";
import { game } from "../../src/games/wumpus/game.js";
import { cave } from "./cave.js";

const armed = () => cave([1, 8, 5, 17, 2, 20, -1]);
const SURROUNDINGS =
  "\nYou are in room 1.\nTunnels lead to 2, 5 and 8.\nYou smell a stench.\nYou feel a draft.\nYou hear bats.";

test("the prompts are the ones that people script against", () => {
  const { type } = armed();
  expect(game.commands.prompt(0)).toBe("1. Enter your move (or 'D' for directions): ");
  expect(game.commands.farewell).toBe("Exiting Program ...");
  expect(type("s").prompt).toBe(
    "Enter the number of rooms (1..3) into which you want to shoot, followed by the rooms themselves: ",
  );
  expect(type("r").prompt).toBe(
    "Enter the room locations (1..20) for player, wumpus, pit1, pit2, bats1, bats2, and arrow: \n" +
      "Enter the new room number for player: ",
  );
  for (const [given, name] of ["wumpus", "pit1", "pit2", "bats1", "bats2", "arrow"].entries()) {
    expect(type(`r${" 3".repeat(given + 1)}`).prompt).toBe(`Enter the new room number for ${name}: `);
  }
});

test.each(["m", "g", "s 2", "s 2 21", "r 0 99"])(
  "%j asks for more, since rooms are judged once all are read",
  (line) => {
    expect(armed().type(line).kind).toBe("question");
  },
);

test.each([
  ["m 3", "No tunnel leads from here to room 3."],
  ["m 1", "already"],
  ["m 34", "no room 34"],
  ["m two", '"two" is not'],
  ["m 2.0", '"2.0" is not'],
  ["m 2 3", 'whole before "3"'],
  ["s 0", 'not "0"'],
  ["s 4 2 3 4 5", 'not "4"'],
  ["s 3 x", '"x" is not'],
  ["s 2 21 2", "no room 21"],
  ["g 0", "no room 0"],
  ["g 4294967304", "no room 4294967304"],
  ["r 1 x", '"x" is not'],
  ["r -1 2 3 4 5 6 7", "because of player"],
  ["r 1 2 3 4 5 6 0", "With -1 you hold it"],
  ["shot 1 2", 'Did you mean "shoot"?'],
  ["constructor", "no command"],
  ["3", "No tunnel leads from here to room 3."],
  ["2 5", 'whole before "5"'],
  ["s 2-3-4-5", "at most 3 rooms, not 4"],
  ["s 2-21", "no room 21"],
  ["s 1 2-3", 'whole before "3"'],
  ["m 2-3", '"2-3" is not'],
  [",", "no command"],
])("%j is refused with a reason, and then the surroundings", (line, reason) => {
  const { kind, text } = armed().type(line);
  expect([kind, text.slice(-SURROUNDINGS.length)]).toEqual(["refusal", SURROUNDINGS]);
  expect(text).toContain(reason);
});

test.each([
  ["m2", "m 2"],
  ["move 5", "m 5"],
  ["s2 5,6", "s 2 5 6"],
  ["shoot 3 20 20 20", "s 3 20 20 20"],
  ["g13", "g 13"],
  ["5", "m 5"],
  ["s 2-3-4", "s 3 2 3 4"],
  ["s2-3", "s 2 2 3"],
  ["s 2 5-6", "s 2 5 6"],
  ["wait", "wait"],
])("%j is read as %j", (line, spelled) => {
  const { world } = armed().run;
  expect(game.commands.spell(world, 0, game.commands.interpret(world, line).intent)).toBe(spelled);
});

test("the player's legal commands are the three moves", () => {
  const { world } = armed().run;
  const spelled = game.commands.legal(world, 0).map((intent) => game.commands.spell(world, 0, intent));
  expect(spelled).toEqual(["m 2", "m 5", "m 8"]);
});

test("R places coinciding pieces, triggers nothing and spends no move", () => {
  const played = armed();
  expect(played.type("r 3 3 3 3 3 3 3").text).toMatch(/You are in room 3\.\nTunnels lead to 2, 4 and 12\.$/);
  expect(played.state()).toEqual({ player: 3, wumpus: 3, pits: [3, 3], bats: [3, 3], arrow: 3 });
  expect([played.run.tick, played.run.outcome, played.run.violation()]).toEqual([0, null, undefined]);
});

test("pages fit 80 columns and end with the surroundings, and only C and H assist", () => {
  const { type } = armed();
  for (const line of ["c", "h", "d", "p", "help"]) {
    const { kind, text, assists = false, isHelp } = type(line);
    expect([kind, assists, isHelp || text.endsWith(SURROUNDINGS)]).toEqual(["query", "ch".includes(line), true]);
    expect(text.split("\n").filter((row) => row.length > 79)).toEqual([]);
  }
  expect(["x", "quit"].map((line) => type(line).kind)).toEqual(["quit", "quit"]);
});

test("C is a table in the order of R", () => {
  expect(armed().type("c").text.split("\n").slice(1, 3)).toEqual([
    "  player  wumpus  pit1  pit2  bats1  bats2  arrow",
    "       1       8     5    17      2     20     -1",
  ]);
});

test("an idle tick says nothing unless the warning of bats comes or goes", () => {
  const idle = (options) => {
    const played = cave([1, 13, 16, 17, 2, 20, 12], options);
    played.run.step(0);
    return played.narrate("tick", "player", true);
  };
  expect(idle({ roam: 0 })).toBe("");
  expect(idle({ roam: 1 })).toBe("You are in room 1.\nTunnels lead to 2, 5 and 8.");
});

test("a spectator is told the layout, and where the Wumpus goes", () => {
  const played = cave([4, 5, 16, 17, 19, 20, 12]);
  expect(played.narrate("start", "spectator")).toContain("Pits are in 16 and 17, bats in 19 and 20.");
  played.type("m 5");
  expect(played.narrate("tick", "spectator")).toContain("It moves from room 5 to room 1.");
});
