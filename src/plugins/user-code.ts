// Runs users' files once they are bundled. It reads no file, so a browser can use it too.
import type { Maths } from "../core/game.js";
import type { UserFile } from "./assemble.js";
import { nativeMath, portableMath } from "./portable-math.js";

/** What a bundle is given of the world outside it. */
export interface Surroundings {
  /** Warren, xstate and whatever else was left out of the bundle. */
  readonly require: (name: string) => unknown;
  /** Stands for an `import()` whose argument is computed. */
  readonly importFrom?: (folder: string) => (name: string) => Promise<unknown>;
}

/** A bundle, evaluated. Each call runs the files afresh, and gives what each one exports. */
export type UserCode = (surroundings: Surroundings & { readonly Math: Math }) => Promise<unknown[]>;

export async function runUserCode(
  code: UserCode,
  files: readonly string[],
  surroundings: Surroundings,
  maths: Maths,
): Promise<UserFile[]> {
  const exported = await code({ ...surroundings, Math: maths === "native" ? nativeMath : portableMath });
  return files.map((file, index) => ({ file, maths, exported: exported[index] }));
}
