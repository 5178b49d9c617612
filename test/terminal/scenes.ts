export const text = (lines) =>
  lines
    .map((line) =>
      line
        .map((span) => span.text)
        .join("")
        .trimEnd(),
    )
    .join("\n");

export const token = (glyph, kind, place, more = {}) => ({ id: glyph, name: glyph, kind, glyph, place, ...more });

/** A scene from its places and `[from, to, more]` links. */
export function graph(places, links, more = {}) {
  return {
    shape: "graph" as const,
    places: places.map((place, id) => ({ id, ...(typeof place === "string" ? { name: place } : place) })),
    links: links.map(([from, to, rest], id) => ({ id, name: "a door", from, to, ...rest })),
    tokens: [],
    status: [],
    actions: [],
    ...more,
  };
}

export function grid(width, height, more = {}) {
  const places = Array.from({ length: width * height }, (_, i) => ({
    name: "",
    at: [i % width, Math.floor(i / width)],
  }));
  return { ...graph(places, [], more), shape: "grid" as const };
}

export const numbered = (count) => Array.from({ length: count }, (_, i) => `room ${i}`);

export const HOUSE = graph(
  [
    { name: "Cell", at: [0, 0] },
    { name: "Guard room", at: [1, 0], notes: ["steps"] },
    { name: "Yard", at: [1, 1] },
    { name: "Cellar", at: [0, 1], unexplored: true },
  ],
  [
    [0, 1],
    [1, 2, { locked: true }],
    [2, 3],
    [0, 0],
    [2, null, { exit: true, locked: true }],
  ],
  {
    tokens: [
      token("k", "item", 0, { name: "brass key", note: "opens the gate" }),
      token("@", "player", 0, { name: "Ada", creature: 0 }),
      token("G", "foe", 1, { name: "Warden", creature: 1 }),
    ],
    status: ["Lives: 4 of 5", "Keys: none"],
    focus: 0,
  },
);

export const STATUS = {
  title: "The house",
  game: "maze",
  seed: 7,
  mode: "watch" as const,
  clocked: true,
  paused: false,
  speed: 4,
  tick: 2,
  lastTick: 2,
  outcome: null,
  prompt: null,
  queued: [],
  revealed: true,
};

export const FRAME = {
  tick: 2,
  outcome: null,
  scene: HOUSE,
  creatures: [
    { creature: 0, state: "exploring" },
    { creature: 1, state: "hunting.chasing" },
  ],
};
