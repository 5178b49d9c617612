import type { Compiling, Format } from "../../../core/format.js";
import { listed, printable } from "../../../core/words.js";
import { takeOut } from "../ablations.js";
import { compileRecipe, type RecipeDocument } from "../generator/recipe.js";
import { type Layout, type Setup, setupOf } from "../setup.js";
import { LAID_OUT, layoutOf, type MazeDocument } from "./document.js";
import { documentOf } from "./document-writer.js";
import { LabReader } from "./lab-reader.js";

function compile(document: (MazeDocument | RecipeDocument) & { readonly ending?: string }, context: Compiling): Setup {
  const { ending } = document;
  return { ...compileWorld(document, context), ...(ending && { ending: printable(ending.trim()) }) };
}

function compileWorld(document: MazeDocument | RecipeDocument, context: Compiling): Setup {
  if ("generate" in document) {
    const sizes = "generate.rooms, generate.keys, generate.guards and generate.escapees";
    for (const stray of [...LAID_OUT, "keys"].filter((field) => field in document)) {
      context.report([stray], `A generated maze cannot have ${stray} of its own. Its sizes are ${sizes}.`);
    }
    return compileRecipe(document, context);
  }
  const missing = LAID_OUT.filter((needed) => !(needed in document));
  const needs = `A maze needs ${listed(LAID_OUT)}, or else generate.`;
  // Blaming `generate` keeps this quiet when that field is there, and has been refused.
  if (missing.length === LAID_OUT.length) context.report(["generate"], `The world is missing. ${needs}`);
  else for (const field of missing) context.report([field], `${field} is missing. ${needs}`);
  const { rooms = [], doors = [], creatures = [] } = document;
  const layout = layoutOf({ ...document, rooms, doors, creatures }, context);
  // A creature whose kind was refused has no role to hold its behaviour against.
  const setup = setupOf(layout, context, (id) => creatures[id].kind && creatures[id].behaviour);
  return takeOut(setup, context);
}

export const format: Format<Setup, MazeDocument | RecipeDocument, Layout> = {
  schema: async () => (await import("./schema.js")).schema,
  compile,
  removable: ["creatures", "keys"],
  text: { reader: () => new LabReader(), compile: setupOf, document: documentOf },
};
