import type { Token } from "../../core/scene.js";

/** "hunting.chasing+mood.calm" is "chasing+calm". */
export function innermost(state: string): string {
  return state.replace(/[^+]*\./g, "");
}

/** What a roster says in place of a creature's state, when the world has overtaken its machine. */
export function plightOf(token: Token | undefined): string | undefined {
  return token?.pose === "fallen" ? "dead" : token?.plight;
}
