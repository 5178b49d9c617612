import type { SVGProps } from "react";
import type { Link, Place, Scene, Token } from "../../../core/scene.js";

/** Names something on a map. */
export type Thing =
  { readonly kind: "place" | "link"; readonly id: number } | { readonly kind: "token"; readonly id: string };

/** What pressing a thing does, if it does anything. */
export type Labeller = (thing: Thing) => string | undefined;

export function keyOf({ kind, id }: Thing): string {
  return `${kind} ${id}`;
}

export function lookUp({ places, links, tokens }: Scene, thing: Thing): Place | Link | Token | undefined {
  const all: readonly (Place | Link | Token)[] = { place: places, link: links, token: tokens }[thing.kind];
  return all.find(({ id }) => id === thing.id);
}

/** The thing that an event happened on. */
export function thingAt(target: EventTarget | null): Thing | undefined {
  const key = (target as Element | null)?.closest("[data-thing]")?.getAttribute("data-thing");
  const [, kind, id] = /^(\w+) (.*)$/s.exec(key ?? "") ?? [];
  if (kind === "token") return { kind, id };
  return kind === "place" || kind === "link" ? { kind, id: Number(id) } : undefined;
}

/** A button's name, which must hold the words that it shows, for those who steer by voice. */
export function spoken(label: string, shown = ""): string {
  return label.toLowerCase().includes(shown.toLowerCase().replace(/[^\p{L}\p{N}]+$/u, ""))
    ? label
    : `${shown}: ${label}`;
}

/** Marks an element as a thing. One with a label is a button; one that has lost its label still keeps the focus. */
export function asThing(
  thing: Thing,
  label: string | undefined,
  shown?: string,
): SVGProps<SVGGElement> & { "data-thing": string } {
  const button =
    label === undefined ? { tabIndex: -1 } : { role: "button", tabIndex: 0, "aria-label": spoken(label, shown) };
  return { "data-thing": keyOf(thing), ...button };
}

/** Joins the class names that apply. */
export function classes(...names: unknown[]): string {
  return names.filter(Boolean).join(" ");
}
