/** The chunks that a tick runs through. */
const HOT = /^(base|engine|maze|race|wumpus)$/;

/** A declared function could be assigned to, so V8 checks it at every call. */
function withConstantFunctions(code) {
  const declared = /^function ([\w$]+)\(/gm;
  const constants = [...code.matchAll(declared)].map(([, name]) => `const ${name} = ${name}$;`);
  return constants.join(" ") + code.replace(declared, "function $1$$(");
}

/**
 * A bundler plugin. V8 looks an imported or exported name up at every use, even in its own module, but compiles a plain
 * constant into the code. So within each chunk, names become plain constants, and only copies of them cross its edge.
 */
export const constantBindings = {
  name: "constant-bindings",
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter(({ type }) => type === "chunk");
    // A name that is assigned later must stay a live binding.
    const live = new Set(chunks.flatMap(({ code }) => [...code.matchAll(/^let ([\w$]+)/gm)].map(([, name]) => name)));
    const isLive = (name) => live.has(name) || live.has(name.replace(/\$\d+$/, ""));
    const pairs = (list) => list.split(", ").map((item) => [item.split(" as ")[0], item.split(" as ").at(-1)]);
    const edge = (name) => (isLive(name) ? name : `${name}$edge`);
    const copies = (names, copy) =>
      [...new Set(names)]
        .filter((name) => !isLive(name))
        .map(copy)
        .join("");
    for (const chunk of chunks) {
      chunk.code = (HOT.test(chunk.name) ? withConstantFunctions(chunk.code) : chunk.code)
        .replace(/^import \{ (.+) \} from ("\.[^"]+");$/gm, (_, list, from) => {
          const items = pairs(list).map(([outer, name]) => `${outer} as ${edge(name)}`);
          const names = pairs(list).map(([, name]) => name);
          return `import { ${items.join(", ")} } from ${from};${copies(names, (name) => ` const ${name} = ${edge(name)};`)}`;
        })
        .replace(/^export \{ (.+) \};$/m, (_, list) => {
          const items = pairs(list).map(([name, outer]) => `${isLive(name) ? name : `${name}$out`} as ${outer}`);
          const names = pairs(list).map(([name]) => name);
          return `${copies(names, (name) => `const ${name}$out = ${name}; `)}export { ${items.join(", ")} };`;
        });
    }
  },
};
