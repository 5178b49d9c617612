declare module "acorn-globals" {
  export interface Node {
    readonly type: string;
    readonly name?: string;
    readonly value?: unknown;
    readonly async?: boolean;
    id?: Node | null;
    readonly object?: Node;
    readonly property?: Node;
    readonly computed?: boolean;
    /** Of a use of a name: from the program down to the node itself. */
    readonly parents: readonly Node[];
  }
  const findGlobals: {
    /** The names that a program uses and does not declare, each with its uses. */
    (program: Node): { name: string; nodes: Node[] }[];
    parse(source: string): Node;
  };
  export default findGlobals;
}
