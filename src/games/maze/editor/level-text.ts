// Changes a YAML or JSON text as little as a change to its value needs. Printing the value again would keep the
// comments, but not the quoting, spacing and line breaks, so the parser's tree is only used to find what to replace.
import {
  isAlias,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { readYaml } from "../../../scenario/document.js";
import { isMapping } from "../../../scenario/fault.js";

type Item = ParsedNode | Pair<ParsedNode, ParsedNode | null>;
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Span = [from: number, to: number];
type Entry = readonly [key: string | undefined, value: unknown];

/**
 * An edit to an anchored value also reaches its aliases and merges. So the first pass leaves those alone, and later
 * ones spell out any that did not come right by themselves.
 */
const MOST_PASSES = 4;
const COMMENT = /#.*|\/\/.*|\/\*[\s\S]*?\*\//g;
const COMMENT_LINE = new RegExp(`\\n[ \\t]*(?:${COMMENT.source})`, "g");
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)\p{L}(?:[\p{L}\p{M}\p{N} _.'()/-]*[^\s,:[\]{}#?])?$/iu;

/** A text, and the value that it stands for. */
export class LevelText {
  private constructor(
    readonly text: string,
    readonly value: unknown,
    private readonly root: ParsedNode | null,
    private readonly isJson: boolean,
  ) {}

  /** `text` has LF line ends. It throws a `LineError` if the text is not valid. */
  static async read(text: string, isJson: boolean): Promise<LevelText> {
    const { document, value } = await readYaml(isJson ? withBlankComments(text) : text);
    return new LevelText(text, value, document.contents, isJson);
  }

  /** The text after `change` has been made to a copy of the value. */
  async edited<Value>(change: (value: Value) => void): Promise<LevelText> {
    const originals = new Map<unknown, unknown>();
    const wanted = copy(this.value, originals);
    change(wanted as Value);
    let level: LevelText = this;
    for (let pass = 0; !isSame(level.value, wanted); pass++) {
      const rewriter = new Rewriter(level.text, this.isJson, originals, pass === 0);
      rewriter.change(level.root, level.value, wanted, 0, true);
      const next = await LevelText.read(rewriter.result(), this.isJson).catch(() => undefined);
      if (next === undefined || pass === MOST_PASSES) {
        throw new Error("The file shares this part through an anchor (&) or a merge (<<). Change it in the text.");
      }
      level = next;
    }
    return level;
  }
}

/** JSON is YAML, but for its comments. Spaces take their place, so that all else stays where it is. */
function withBlankComments(json: string): string {
  return json.replace(/"(?:[^"\\]|\\.)*"|\/\/[^\n]*|\/\*.*?\*\//gs, (found) =>
    found.startsWith('"') ? found : found.replace(/./g, " "),
  );
}

/** `originals` gets, for each list and mapping of the copy, the one that it was made from. */
function copy(value: unknown, originals: Map<unknown, unknown>): unknown {
  if (!Array.isArray(value) && !isMapping(value)) return value;
  const made = Array.isArray(value)
    ? value.map((item) => copy(item, originals))
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, originals)]));
  originals.set(made, value);
  return made;
}

/** A field that is undefined is left out. */
function entriesOf(value: object): Entry[] {
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return Object.entries(value).filter(([, item]) => item !== undefined);
}

function isSame(one: unknown, other: unknown): boolean {
  if (!(one instanceof Object && other instanceof Object)) return one === other || Object.is(one, other);
  if (Array.isArray(one) !== Array.isArray(other) || entriesOf(one).length !== entriesOf(other).length) return false;
  return entriesOf(one).every(([key, item], i) => isSame(item, (other as Record<string, unknown>)[key ?? i]));
}

class Rewriter {
  private readonly splices: { readonly from: number; readonly to: number; readonly put: string }[] = [];

  constructor(
    private readonly text: string,
    private readonly isJson: boolean,
    private readonly originals: ReadonlyMap<unknown, unknown>,
    private readonly sparesShared: boolean,
  ) {}

  result(): string {
    let [made, at] = ["", 0];
    for (const { from, to, put } of this.splices.sort((one, other) => one.from - other.from || one.to - other.to)) {
      made += this.text.slice(at, Math.max(at, from)) + put;
      at = Math.max(at, to);
    }
    return made + this.text.slice(at);
  }

  /** `slot` is just after the colon or the dash that leads to the node. */
  change(node: ParsedNode | null, before: unknown, after: unknown, slot: number, isRoot = false): void {
    if (isSame(before, after) || (this.sparesShared && isAlias(node))) return;
    if (isMap(node) && isMapping(before) && isMapping(after) && node.items.length > 0) {
      const keys = node.items.map(({ key }) => String(isScalar(key) ? key.source : key));
      const kept = keys.map((key) => key === "<<" || after[key] !== undefined);
      const losesMerged = Object.keys(before).some((key) => !keys.includes(key) && after[key] === undefined);
      if (kept.includes(true) && !losesMerged) {
        for (const [i, { key, value }] of node.items.entries()) {
          if (kept[i]) this.change(value, before[keys[i]], after[keys[i]], this.text.indexOf(":", key.range[1]) + 1);
        }
        const added = entriesOf(after).filter(
          ([key = "", value]) =>
            !keys.includes(key) && !isSame(before[key], value) && !(this.sparesShared && Object.hasOwn(before, key)),
        );
        if (!isRoot && kept[0] && added[0]?.[0] === "name") this.putFirst(node, added.shift() as Entry);
        this.removeAndAdd(node, kept, added, isRoot);
        return;
      }
    }
    if (
      isSeq(node) &&
      Array.isArray(before) &&
      Array.isArray(after) &&
      before.length > 0 &&
      (after.length > 0 || !node.flow)
    ) {
      let next = 0;
      const kept = node.items.map((item, i) => {
        const stays = before.length - i <= after.length - next;
        const wanted = after[next];
        if (!stays && this.originals.get(wanted) !== before[i] && !isSame(before[i], wanted)) return false;
        this.change(item, before[i], after[next++], node.flow ? item.range[0] : this.startOf(item, node) + 1);
        return true;
      });
      if (after.length === 0) this.put(slot, slot, " []");
      this.removeAndAdd(node, kept, entriesOf(after.slice(next)), false);
      return;
    }
    this.replace(node, after, slot);
  }

  private replace(node: ParsedNode | null, value: unknown, slot: number): void {
    const [start, end] =
      node === null || node.range[0] === node.range[1] ? [slot, slot] : [node.range[0], this.endOf(node)];
    const line = this.text.slice(this.lineStart(slot), slot);
    const asLines = !this.isJson && isListOfMappings(value) && /^\w+:$/.test(line);
    if (asLines) this.put(slot, end, "");
    else if (end > start && !this.text.slice(slot, start).includes("\n"))
      this.put(start, end, this.inline(value, node));
    else this.put(slot, end, ` ${this.inline(value, node)}`);
    // The comments that stood among the old value follow the new one.
    const onFirstLine = /^ *(?:[|>[{]\S*)?( +(?:#|\/\/).*)\n/.exec(this.text.slice(slot, end))?.[1] ?? "";
    const comments = onFirstLine + this.commentLines([node], slot, end);
    this.put(this.lineEnd(end), this.lineEnd(end), comments + (asLines ? this.asLines(value) : ""));
  }

  /** The comments that have a line to themselves, each after its line break. In a scalar, such a line is text. */
  private commentLines(items: readonly (Item | null)[], from: number, to: number): string {
    const scalars: Span[] = [];
    for (const node of items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))) {
      visit(node, { Scalar: (_, { range }) => void (range && scalars.push([range[0], range[1]])) });
    }
    return [...this.text.slice(from, to).matchAll(COMMENT_LINE)]
      .filter(({ index }) => !scalars.some(([start, end]) => start <= from + index && from + index + 1 < end))
      .join("");
  }

  private putFirst(node: YAMLMap.Parsed, [key, value]: Entry): void {
    const start = node.items[0].key.range[0];
    const lineBreak = this.lineBreakTo(start);
    const separator = !node.flow ? lineBreak : this.beginsLine(start) ? `,${lineBreak}` : ", ";
    this.put(start, start, `${this.inline(key)}: ${this.inline(value)}${separator}`);
  }

  /** New items go last, and are laid out like the last that there is. */
  private removeAndAdd(node: Collection, kept: readonly boolean[], added: readonly Entry[], isRoot: boolean): void {
    const { text } = this;
    const items: readonly Item[] = node.items;
    const lastKept = kept.lastIndexOf(true);
    if (node.flow && kept.includes(false)) {
      // What is to be added waits for the next pass, when the commas are settled.
      this.removeFromFlow(node, kept);
      return;
    }
    this.removeFromBlock(node, kept);
    if (lastKept < 0) return;
    const last = items[lastKept];
    const [start, end] = [this.startOf(last, node), this.endOf(last)];
    const indent = this.lineBreakTo(start).slice(1);
    const written = added.map(([key, value]) => {
      if (key === undefined)
        return node.flow ? this.flowItem(value, last as ParsedNode) : this.listItem(value, last as ParsedNode, start);
      const field = `${this.inline(key)}: ${this.inline(value)}`;
      if (node.flow || !isRoot) return field;
      // A blank line sets a list of the level apart from its neighbours.
      if (isListOfMappings(value)) return `\n${indent}${key}:${this.asLines(value).replaceAll("\n", `\n${indent}`)}`;
      return text.slice(start, end).includes("\n") ? `\n${indent}${field}` : field;
    });
    const endsLine = /^\s*(,?)\s*((#|\/\/).*)?$/.exec(text.slice(end, this.lineEnd(end)));
    if (node.flow && !(endsLine && this.beginsLine(start)))
      this.put(end, end, written.map((item) => `, ${item}`).join(""));
    else {
      // JSON wants a comma after each item but the last.
      const hasComma = node.flow && endsLine?.[1] === ",";
      if (node.flow && !hasComma && added.length > 0) this.put(end, end, ",");
      const lines = written.map((item) => (item.startsWith("\n") ? `\n${item}` : `\n${indent}${item}`));
      this.put(this.lineEnd(end), this.lineEnd(end), lines.join(node.flow ? "," : ""));
    }
  }

  private removeFromBlock(node: Collection, kept: readonly boolean[]): void {
    const items: readonly Item[] = node.items;
    for (let i = 0; i < items.length; i++) {
      if (kept[i]) continue;
      const [start, end] = [this.startOf(items[i], node), this.endOf(items[i])];
      if (this.beginsLine(start)) {
        this.removeLines(start, end, [items[i]]);
        continue;
      }
      // It shares its line with a dash. The next item moves up to that, unless a comment lies between them.
      const next = kept.indexOf(true, i);
      const nextStart = next < 0 ? end : this.startOf(items[next], node);
      if (next >= 0 && this.commentLines(items.slice(i, next), start, nextStart) === "") {
        this.put(start, nextStart, "");
        i = next;
      } else this.put(this.spacesBefore(start), this.lineEnd(end), this.commentLines([items[i]], start, end));
    }
  }

  /** Takes out the items and the commas that they leave over, and nothing that lies between those. */
  private removeFromFlow(node: Collection, kept: readonly boolean[]): void {
    const { text } = this;
    const items: readonly Item[] = node.items;
    const gone = items.filter((_, i) => !kept[i]);
    for (const [from, to] of this.flowCuts(node, kept)) {
      const rest = text.slice(to, this.lineEnd(to));
      const endsLine = rest.replace(COMMENT, "").trim() === "" && !/\/\*(?!.*\*\/)/.test(rest);
      if (this.beginsLine(from) && endsLine) {
        this.removeLines(from, to, gone);
        continue;
      }
      const comments = this.commentLines(gone, from, to);
      const put = comments && comments + this.lineBreakTo(from);
      const leadsOn = this.beginsLine(from) || !(endsLine || /^\s*[,\]}]/.test(rest));
      if (leadsOn) this.put(from, to + rest.length - rest.trimStart().length, put);
      else this.put(this.spacesBefore(from), to, put);
    }
  }

  /** In order. Those that only spaces part are joined. */
  private flowCuts(node: Collection, kept: readonly boolean[]): Span[] {
    const { text } = this;
    const items: readonly Item[] = node.items;
    const blanked = (from: number, to: number): string =>
      text.slice(from, to).replace(COMMENT, (comment) => " ".repeat(comment.length));
    const cuts: Span[] = [];
    /** Those since the last item that stays. */
    let commas: number[] = [];
    let keptEnd: number | undefined;
    const cutCommas = (keepsOne: boolean): void => {
      // A comma stays on the line of an item that stays.
      const stays = keptEnd !== undefined && commas[0] < this.lineEnd(keptEnd) ? commas[0] : commas.at(-1);
      for (const comma of commas) if (!keepsOne || comma !== stays) cuts.push([comma, comma + 1]);
      commas = [];
    };
    let at = node.range[0] + 1;
    for (const [i, item] of items.entries()) {
      const gap = blanked(at, this.startOf(item, node));
      if (i > 0) commas.push(at + gap.indexOf(","));
      const end = this.endOf(item);
      // An anchor or a tag lies before an item's start, and goes with it.
      if (!kept[i]) cuts.push([at + gap.search(/[^\s,]|$/), end]);
      else {
        cutCommas(keptEnd !== undefined);
        keptEnd = end;
      }
      at = end;
    }
    const trailing = blanked(at, node.range[1]).indexOf(",");
    if (trailing >= 0) commas.push(at + trailing);
    cutCommas(trailing >= 0);
    const joined: Span[] = [];
    for (const [from, to] of cuts.sort(([one], [other]) => one - other)) {
      const last = joined.at(-1);
      if (last && /^[ \t]*$/.test(text.slice(last[1], from))) last[1] = to;
      else joined.push([from, to]);
    }
    return joined;
  }

  /** A comment at the end of one of the lines goes with it, and one that has a line to itself stays. */
  private removeLines(start: number, end: number, items: readonly Item[]): void {
    this.put(Math.max(0, this.lineStart(start) - 1), this.lineEnd(end), this.commentLines(items, start, end));
  }

  /** With a line for each field, if `like` has that. */
  private flowItem(value: unknown, like: ParsedNode): string {
    const first = isMap(like) ? like.items[0]?.key.range[0] : undefined;
    if (first === undefined || !this.beginsLine(first) || !this.beginsLine(like.range[0]) || !isMapping(value))
      return this.inline(value, like);
    const fields = entriesOf(value).map(
      ([key, item]) => `${this.lineBreakTo(first)}${this.inline(key)}: ${this.inline(item)}`,
    );
    return `{${fields.join(",")}${this.lineBreakTo(like.range[0])}}`;
  }

  private listItem(value: unknown, like: ParsedNode, dash: number): string {
    const lead = /^- +/.exec(this.text.slice(dash, like.range[0]))?.[0] ?? "- ";
    const fields = isMap(like) && !like.flow && isMapping(value) ? entriesOf(value) : [];
    if (fields.length === 0) return lead + this.inline(value, like);
    const indent = " ".repeat(dash - this.lineStart(dash) + lead.length);
    return lead + fields.map(([key, item]) => `${key}: ${this.inline(item)}`).join(`\n${indent}`);
  }

  private asLines(list: readonly unknown[]): string {
    return list.map((item) => `\n  - ${this.inline(item)}`).join("");
  }

  /** On one line, with the quotes or the spaces inside braces that `like` has. */
  private inline(value: unknown, like?: Item | null): string {
    if (typeof value === "string") {
      const type = isScalar(like) ? like.type : undefined;
      if (type === "QUOTE_SINGLE" && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
      return this.isJson || type === "QUOTE_DOUBLE" || !PLAIN.test(value) ? JSON.stringify(value) : value;
    }
    if (!(value instanceof Object)) return String(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.inline(item)).join(", ")}]`;
    const fields = entriesOf(value).map(([key, item]) => `${this.inline(key)}: ${this.inline(item)}`);
    const isTight =
      fields.length === 0 ||
      (isMap(like) && like.items.length > 0 && /^\{\S/.test(this.text.substr(like.range?.[0] ?? 0, 2)));
    return isTight ? `{${fields.join(", ")}}` : `{ ${fields.join(", ")} }`;
  }

  /** An item of a list starts at its dash. */
  private startOf(item: Item, parent: Collection): number {
    if (isPair(item)) return item.key.range[0];
    if (parent.flow) return item.range[0];
    const indent = parent.range[0] - this.lineStart(parent.range[0]);
    let line = this.lineStart(item.range[0]);
    while (line > parent.range[0] && !/^ *-$/.test(this.text.slice(line, line + indent + 1)))
      line = this.lineStart(line - 1);
    return line + indent;
  }

  /** Before any comment or line break that follows. */
  private endOf(item: Item): number {
    if (isPair(item)) return this.endOf(item.value ?? item.key);
    if ((isMap(item) || isSeq(item)) && !item.flow) return this.endOf(item.items.at(-1) as Item);
    let end = item.range[1];
    while (/\s/.test(this.text[end - 1])) end--;
    return end;
  }

  /** A line break, and the indent that reaches this column. */
  private lineBreakTo(offset: number): string {
    return `\n${this.text.slice(this.lineStart(offset), offset).replace(/\S/g, " ")}`;
  }

  private spacesBefore(offset: number): number {
    const start = this.lineStart(offset);
    return start + this.text.slice(start, offset).trimEnd().length;
  }

  private beginsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === "";
  }

  private lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  private lineEnd(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end < 0 ? this.text.length : end;
  }

  private put(from: number, to: number, put: string): void {
    this.splices.push({ from, to, put });
  }
}

function isListOfMappings(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some(isMapping);
}
