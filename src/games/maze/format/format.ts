import type { Compiling, Format } from "../../../core/format.js";
import { listed } from "../../../core/words.js";
import { compileRecipe, type RecipeDocument } from "../generator/recipe.js";
import { type Layout, type Setup, setupOf } from "../setup.js";
import { compileDocument, documentOf, LAID_OUT, type MazeDocument } from "./document.js";
import { LabReader } from "./lab-reader.js";

function compile(document: MazeDocument | RecipeDocument, context: Compiling): Setup {
  if ("generate" in document) {
    const stray = [...LAID_OUT, "keys"].find((field) => field in document);
    if (stray === undefined) return compileRecipe(document, context);
    const sizes = "generate.rooms, generate.keys, generate.guards and generate.escapees";
    context.fail([stray], `A generated maze cannot have ${stray} of its own. Its sizes are ${sizes}.`);
  }
  const missing = LAID_OUT.find((field) => !(field in document));
  if (missing === undefined) return compileDocument(document, context);
  return context.fail([missing], `${missing} is missing. A maze needs ${listed(LAID_OUT)}, or else generate.`);
}

export const format: Format<Setup, MazeDocument | RecipeDocument, Layout> = {
  schema: async () => (await import("./schema.js")).schema,
  compile,
  text: { reader: () => new LabReader(), compile: setupOf, document: documentOf },
};
