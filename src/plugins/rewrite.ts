// What is done to one file before it is bundled, because it depends on that file's own place or scope.
import { SourceMap } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { type Expression, type Node, type Program, parse, type Token, tokTypes } from "acorn";
import { type Loader, type Location, transform } from "esbuild";

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The file as JavaScript, with a source map. With `onNode`, it knows where it lies. */
export async function rewrite(source: string, path: string, loader: Loader, onNode: boolean): Promise<string> {
  const common = { sourcefile: path, sourcemap: "inline", sourcesContent: false, logLevel: "silent" } as const;
  const { code } = await transform(source, {
    ...common,
    loader,
    target: "es2022",
    define: onNode ? placeOf(path) : {},
  });
  const tokens: Token[] = [];
  const options = {
    allowReturnOutsideFunction: true,
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
  };
  const program = parse(code, { ...options, ecmaVersion: "latest", onToken: tokens });
  const { edits, define } = constantsIn(program);
  if (onNode) edits.push(...computedImports(tokens, dirname(path)));
  return edits.length === 0 ? code : (await transform(edited(code, edits), { ...common, define })).code;
}

/** The line of the user's file from which a place in its rewritten code came. */
export function originalLine(code: string, { line, column }: Location): number {
  const map = Buffer.from(code.slice(code.lastIndexOf(",") + 1), "base64").toString();
  const entry = new SourceMap(JSON.parse(map)).findEntry(line - 1, column);
  return "originalLine" in entry ? entry.originalLine + 1 : line;
}

function placeOf(path: string): Record<string, string> {
  const [file, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))];
  return {
    "import.meta.url": JSON.stringify(pathToFileURL(path)),
    "import.meta.filename": file,
    "import.meta.dirname": folder,
    __filename: file,
    __dirname: folder,
  };
}

/**
 * Has the values of `const LIMIT = 3` and its like written where they are used, so that a machine's function which
 * uses one can be tabled. esbuild replaces only undeclared names, so each declaration gets another name.
 */
function constantsIn({ body }: Program): { edits: Edit[]; define: Record<string, string> } {
  const edits: Edit[] = [];
  const values = new Map<string, string>();
  const hidden = (name: string): string => `__constant_${name}`;
  const replace = ({ start, end }: Node, text: string): number => edits.push({ start, end, text });
  for (const statement of body) {
    const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (declaration?.type !== "VariableDeclaration" || declaration.kind !== "const") continue;
    for (const { id, init } of declaration.declarations) {
      const value = init ? primitiveIn(init) : undefined;
      if (id.type !== "Identifier" || value === undefined) continue;
      values.set(id.name, value);
      replace(id, hidden(id.name));
      if (declaration === statement) continue;
      edits.push({ start: statement.end, end: statement.end, text: `export { ${hidden(id.name)} as ${id.name} };` });
    }
  }
  for (const statement of body) {
    if (statement.type !== "ExportNamedDeclaration" || statement.source) continue;
    for (const { local, exported } of statement.specifiers) {
      if (local.type !== "Identifier" || !values.has(local.name)) continue;
      replace(local, hidden(local.name) + (local.start === exported.start ? ` as ${local.name}` : ""));
    }
  }
  return { edits, define: Object.fromEntries(values) };
}

/** As JSON, if it is a plain number, text or truth value. */
function primitiveIn(node: Expression): string | undefined {
  const isNegated = node.type === "UnaryExpression" && node.operator === "-";
  const literal = isNegated ? node.argument : node;
  if (literal.type !== "Literal") return undefined;
  const { value } = literal;
  if (Number.isFinite(value)) return `${isNegated ? "-" : ""}${value}`;
  return !isNegated && (typeof value === "string" || typeof value === "boolean") ? JSON.stringify(value) : undefined;
}

/** The bundler follows `import("./name.js")`. Any other argument is known only when the code runs. */
function computedImports(tokens: readonly Token[], folder: string): Edit[] {
  return tokens.flatMap(({ type, start, end }, at) => {
    if (type !== tokTypes._import || tokens[at + 1].type !== tokTypes.parenL) return [];
    const [argument, next] = [tokens[at + 2].type, tokens[at + 3].type];
    const isMember = [tokTypes.dot, tokTypes.questionDot].includes(tokens[at - 1]?.type);
    if (isMember || (argument === tokTypes.string && [tokTypes.parenR, tokTypes.comma].includes(next))) return [];
    return { start, end, text: `__importFrom(${JSON.stringify(folder)})` };
  });
}

function edited(code: string, edits: readonly Edit[]): string {
  const lastFirst = [...edits].sort((one, other) => other.start - one.start);
  return lastFirst.reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
}
