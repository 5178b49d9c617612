import type { Format } from "../../../core/format.js";
import { type Layout, type Setup, setupOf } from "../setup.js";
import { compileDocument, documentOf, type MazeDocument } from "./document.js";
import { LabReader } from "./lab-reader.js";

export const format: Format<Setup, MazeDocument, Layout> = {
  schema: async () => (await import("./schema.js")).schema,
  compile: compileDocument,
  text: { reader: () => new LabReader(), compile: setupOf, document: documentOf },
};
