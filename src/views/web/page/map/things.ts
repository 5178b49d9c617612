import type { SVGProps } from "react";
import type { Link, Place, Scene, Token } from "../../../../core/scene.js";

/** Names something on a map. */
export type Thing =
  { readonly kind: "place" | "link"; readonly id: number } | { readonly kind: "token"; readonly id: string };

/** The attributes of a thing's element, given the words that it shows and its class names. */
export type Marker = (thing: Thing, shown: string, ...names: unknown[]) => SVGProps<SVGGElement>;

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

/** A thing with a label is a button. One that has lost its label still keeps the focus. */
export function markerOf(selected: readonly string[], label?: (thing: Thing) => string | undefined): Marker {
  return (thing, shown, ...names) => {
    const name = label?.(thing);
    return {
      "data-thing": keyOf(thing),
      className: classes(...names, selected.includes(keyOf(thing)) && "selected"),
      ...(name === undefined ? { tabIndex: -1 } : { role: "button", tabIndex: 0, "aria-label": spoken(name, shown) }),
    };
  };
}

/** Joins the class names that apply. */
export function classes(...names: unknown[]): string {
  return names.filter(Boolean).join(" ");
}
