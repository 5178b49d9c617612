import { scratch } from "../support/files.js";

export const MARKUP = `</script><img src=x onerror="alert(1)">`;

/** The file of a maze of three rooms in a row, with a key, a locked door and a prisoner. Every name ends in `suffix`. */
export function smallMaze(suffix = "") {
  const world = {
    version: 1,
    game: "maze",
    name: `Lock-up${suffix}`,
    rooms: ["Cell", "Hall", "Yard"].map((name) => name + suffix),
    doors: [
      { name: `hatch${suffix}`, from: 0, to: 1 },
      { name: `grille${suffix}`, from: 1, to: 2, locked: true },
      { name: `gate${suffix}`, from: 2, to: "outside" },
    ],
    keys: [{ name: `brass key${suffix}`, room: 1, opens: 1 }],
    creatures: [
      { kind: "player", room: 0 },
      { name: `Mara${suffix}`, kind: "escapee", room: 0 },
    ],
    exit: 2,
  };
  return scratch()("maze.json", JSON.stringify(world));
}
