// An illness spreads over a network. To change it, copy this file and give the copy to --load.
import type { Columns, Game, OptionValues } from "warren-sim";
import { defineGame, defineRole, namesInLinks, shuffle } from "warren-sim";
import { setup } from "xstate";

const options = {
  people: { kind: "integer", min: 1, max: 1e6, default: 200, summary: "the people of a drawn network" },
  degree: { kind: "number", min: 0, max: 1e6, default: 6, summary: "how many links one of them has, on average" },
  shape: {
    kind: "choice",
    choices: ["random", "small-world", "scale-free"],
    default: "random",
    summary: "how that network is drawn",
  },
  network: { kind: "file", rows: "links", summary: "a list of links, in place of a drawn network" },
  first: { kind: "integer", min: 0, max: 1e6, default: 1, summary: "how many start infectious" },
  days: { kind: "integer", min: 1, max: 1000, default: 3, summary: "the ticks for which one is infectious" },
  contagion: { kind: "chance", default: 0.1, summary: "the chance of infecting a neighbour in a tick" },
  behaviour: { kind: "behaviour", role: "person", default: "sir", summary: "the course of the illness" },
} as const;
type Setup = OptionValues<typeof options>;

// The statechart is the disease. Its input is the options, and its delays are in ticks.
const disease = setup({
  types: { input: {} as Setup, context: {} as { days: number } },
  delays: { illness: ({ context }) => context.days },
}).createMachine({
  context: ({ input }) => ({ days: input.days }),
  initial: "susceptible",
  states: {
    susceptible: {
      on: { infection: "infectious" },
    },
    infectious: {
      meta: { tactic: "cough", birth: true },
      after: { illness: "recovered" },
    },
    recovered: {},
  },
});

const person = defineRole<World>({
  name: "person",
  tactics: {
    // Infection is a message, which arrives in the next tick.
    cough({ network, contagion }, self) {
      for (const neighbour of network.neighbours(self.id)) {
        if (self.chance(contagion)) self.send("infection", neighbour);
      }
      return undefined;
    },
  },
  behaviours: [{ name: "sir", summary: "falls ill once, and is then immune", machine: disease }],
});

function open({ network: links, people, degree, shape, first, contagion }: Setup, columns: Columns) {
  const network = columns.network(links ? { links } : { nodes: people, degree, shape });
  return {
    first,
    contagion,
    network,
    people: columns.population("person", network),
    states: columns.states(),
  };
}
type World = ReturnType<typeof open>;

function headcount({ network, people }: Setup): number {
  return network ? namesInLinks(network).length : people;
}

export const game: Game = defineGame<Setup, World>({
  name: "epidemic",
  summary: "an illness passes along the links of a network, until nobody has it",
  options,
  roles: [person],
  messages: ["infection"],
  open,

  // The setup is the options and the file's rows. This is only to refuse what cannot be.
  format: {
    compile(_, { options, files, report }) {
      const given = { ...options, ...files } as Setup;
      const most = headcount(given);
      if (given.first > most) report(["options", "first"], `first is ${given.first}, but there are ${most} people.`);
      return given;
    },
  },

  cast(given) {
    const names = given.network && namesInLinks(given.network);
    return {
      kinds: { person: { capacity: headcount(given), behaviour: given.behaviour } },
      name: (id) => names?.[id] ?? `person ${id}`,
      outcomes: ["over"],
    };
  },

  // Nobody moves or dies, so each person has the number of their node.
  start({ network, people, first }, { dice }) {
    const nodes = [...Array(network.nodes).keys()];
    const ill = new Set(shuffle([...nodes], dice).slice(0, first));
    for (const node of nodes) people.add(node, ill.has(node) ? "infectious" : undefined);
  },

  resolve({ states }, tick) {
    return tick.isQuiet && states.count("infectious") === 0 ? "over" : undefined;
  },

  metrics: {
    susceptible: ({ states }) => states.count("susceptible"),
    infectious: ({ states }) => states.count("infectious"),
    recovered: ({ states }) => states.count("recovered"),
  },

  values: {
    links: ({ network }, id) => network.neighbours(id).length,
  },

  telling: {
    view: ({ network }, id) => ({ neighbours: network.neighbours(id) }),
  },
});
