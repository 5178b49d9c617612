const ENGINE = ["core", "engine"];
const FILES = [...ENGINE, "host", "plugins", "scenario"];

/** Each layer, and the layers that it may import. Imports point one way: from the command down to the core. */
const LAYERS = {
  core: [],
  define: ["core"],
  games: ["core", "define"],
  engine: ["core"],
  host: ENGINE,
  plugins: [...ENGINE, "host", "define", "games"],
  scenario: [...FILES, "games"],
  match: ENGINE,
  "tools/stress": [...FILES, "match"],
  "tools/check": [...FILES, "tools/stress"],
  "tools/explore": ENGINE,
  "tools/course": FILES,
  "tools/env": [...ENGINE, "match"],
  "views/layout": ["core", "engine/behaviours/diagram"],
  "views/terminal": [...ENGINE, "host", "match", "views/layout"],
  "views/report": [...FILES, "tools/stress", "views"],
  "views/web": [...FILES, "games", "define", "match", "tools", "views/layout"],
  library: [...FILES, "match", "tools"],
};

/** The maze's editor is a program of its own, on top of the views and the tools. */
const EDITOR = "^src/games/maze/editor/";

/** The files of src/scenario that read. The rest compile, and do so in a browser too. */
const READERS = "^src/scenario/(source|chain|line-source|built-in|recording-file|data-files)\\.ts$";

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, allowed]) => ({
      name: `layer-${layer}`,
      severity: "error",
      from: { path: `^src/${layer}/`, pathNot: EDITOR },
      to: { path: "^(src|workers)/", pathNot: `^src/(${[layer, ...allowed].join("|")})[/.]` },
    })),
    {
      name: "games-are-apart",
      severity: "error",
      from: { path: "^src/games/([^/]+)/" },
      to: { path: "^src/games/", pathNot: "^src/games/$1/" },
    },
    {
      name: "games-only-through-the-registry-line",
      severity: "error",
      from: { pathNot: "^src/(games/|cli/commands/edit)" },
      to: { path: "^src/games/[^/]+/" },
    },
    {
      name: "rules-and-engine-know-no-platform",
      severity: "error",
      from: {
        path: "^src/((core|define|games|engine|match)/|(define|plugins/(assemble|extend))\\.ts$)",
        pathNot: EDITOR,
      },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "compiling-knows-no-platform",
      severity: "error",
      from: { path: "^src/scenario/", pathNot: READERS },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "compiling-reads-no-files",
      severity: "error",
      from: { path: "^src/scenario/", pathNot: READERS },
      to: { path: `^src/(host|plugins)/|${READERS}` },
    },
    {
      name: "models-use-only-the-library",
      severity: "error",
      from: { path: "^src/games/models/" },
      to: { path: "^src/", pathNot: "^src/define\\.ts$" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "no-development-dependencies",
      comment:
        "The build bundles the page, the layout of statecharts, the portable maths and the decoding of text, so those may have them.",
      severity: "error",
      from: {
        pathNot:
          "^src/(views/web/(page|scheduler)|games/maze/editor/page)/|^src/(plugins/portable-math|host/browser|views/layout/chart-layout|scenario/text)",
      },
      to: { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["type-only"], pathNot: "@types/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
