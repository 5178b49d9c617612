/** A setting that a scenario file's `options`, or `--set name=value`, can change. */
export type Option = { readonly summary: string } & (
  | { readonly kind: "integer"; readonly min: number; readonly max: number; readonly default?: number }
  | { readonly kind: "number"; readonly min: number; readonly max: number; readonly default?: number }
  | { readonly kind: "boolean"; readonly default: boolean }
  | { readonly kind: "chance"; readonly default: number }
  | { readonly kind: "choice"; readonly choices: readonly (string | number)[]; readonly default?: string | number }
  /** The name of one of a role's behaviours, users' own included. */
  | { readonly kind: "behaviour"; readonly role: string; readonly default: string }
  | FileOption
);

/** A CSV file. The setup gets its rows, and nothing if no file is given. */
export interface FileOption {
  readonly kind: "file";
  /**
   * With "links", each row is two names. With the columns to read, by their headings, each is an object. Without it,
   * each is a list of cells, and none is a header.
   */
  readonly rows?: "links" | ColumnTypes;
  readonly default?: undefined;
}

export type ColumnTypes = Readonly<Record<string, "text" | "number">>;

/** The rows of a data file. */
export type Rows = readonly (readonly string[] | Readonly<Record<string, string | number>>)[];

/** Checked values, with defaults filled in. An option that has neither a default nor a value is absent, as is a file. */
export type Options = Readonly<Record<string, string | number | boolean>>;

/** The options that every game has. */
export const COMMON_OPTIONS: Readonly<Record<string, Option>> = {
  maxTicks: {
    kind: "integer",
    min: 1,
    max: 2_000_000_000,
    default: 10_000,
    summary: "a run with no human in it ends as a timeout after this many ticks",
  },
};
