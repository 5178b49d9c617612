declare module "acorn-globals" {
  interface Node {
    readonly type: string;
    readonly property?: { readonly name?: string };
    readonly computed?: boolean;
    /** From the program down to the node itself. */
    readonly parents: readonly Node[];
  }
  /** The names that a program uses and does not declare, each with its uses. */
  export default function findGlobals(source: string): { name: string; nodes: Node[] }[];
}
