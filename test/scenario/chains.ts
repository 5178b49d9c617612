/** The text of a maze that is won by `go out`. */
export function oneRoom(next, room = "cell") {
  return [
    "version: 1",
    "game: maze",
    ...(next === undefined ? [] : [`next: ${next}`]),
    `rooms: [${room}]`,
    "doors: [{ from: 0, to: outside }]",
    "creatures: [{ kind: player, room: 0 }]",
    "exit: 0",
  ].join("\n");
}

/** Writes such mazes, each leading to the one after, with a `path` from `scratch`. Returns their paths. */
export function chainOf(path, files, last = undefined) {
  return files.map((file, at) => path(file, oneRoom(files[at + 1] ?? last, `cell${at}`)));
}
