/** Each layer, and the layers that it may import. Imports point one way: from the command down to the core. */
const LAYERS = {
  core: [],
  games: ["core"],
  engine: ["core"],
  host: ["core", "engine"],
  registry: ["core", "engine", "host", "games", "models"],
  scenario: ["core", "engine", "host", "games", "registry"],
  audit: ["core", "engine", "host", "registry"],
  terminal: ["core", "engine", "host"],
  stress: ["core", "engine", "host", "registry", "scenario", "audit"],
  check: ["core", "engine", "host", "registry", "stress"],
  explore: ["core", "engine"],
  course: ["core", "engine", "host", "registry", "scenario"],
  env: ["core", "engine"],
  web: ["core", "engine", "host", "games", "registry", "scenario", "stress", "check", "explore", "define"],
  library: ["core", "engine", "host", "registry", "scenario", "audit", "stress", "env"],
};

/** The files of src/scenario that read. The rest compile, and do so in a browser too. */
const READERS = "^src/scenario/(source|line-source|built-in|recording-file)\\.ts$";

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, allowed]) => ({
      name: `layer-${layer}`,
      severity: "error",
      from: { path: `^src/${layer}/` },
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
      comment: "The editor is for mazes alone, and compares names as the maze does.",
      from: { pathNot: "^src/(games|web/editor)/" },
      to: { path: "^src/games/[^/]+/" },
    },
    {
      name: "rules-and-engine-know-no-platform",
      severity: "error",
      from: { path: "^src/((core|games|engine|models)/|(define|registry/(assemble|extend|extensions))\\.ts$)" },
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
      to: { path: `^src/(host|registry)/|${READERS}` },
    },
    {
      name: "models-use-only-the-library",
      severity: "error",
      from: { path: "^src/models/", pathNot: "index" },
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
      comment: "The build bundles the page and the portable maths functions, so those may have them.",
      severity: "error",
      from: { pathNot: "^src/web/(page|editor/page|scheduler)/|^src/registry/portable-math" },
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
