import { useState } from "react";
import { type Action, actionsOf, type Place, type Scene, type Token } from "../../../../core/scene.js";
import { lookUp, type Thing } from "../map/things.js";
import type { LiveRun } from "./use-stage.js";

/** Something to ask the player before doing it. */
export interface Doubt {
  readonly question: string;
  readonly warning: string;
  readonly yes: string;
  proceed(): void;
}

/** An action whose places are being chosen. */
interface Picking {
  readonly action: Action;
  readonly places: readonly Place[];
}

export interface Moves {
  readonly picking: Picking | undefined;
  /** The move that waits for its tick. */
  readonly pending: { readonly label: string; readonly thing?: Thing } | undefined;
  /** What a click on a thing would do. */
  label(thing: Thing): string | undefined;
  /** False if there was nothing to do with the thing. */
  press(thing: Thing): boolean;
  act(action: Action): void;
  /** Gives the command with the places chosen so far. */
  finishPicking(): void;
  cancel(): void;
}

/** Turns clicks on the map and its buttons into commands. */
export function useMoves({ view: { scene, status }, send }: LiveRun, ask: (doubt: Doubt) => void): Moves {
  const [chosen, setChosen] = useState<Picking>();
  const { unfinished, queued } = status;
  const canPlay = status.mode === "play" && status.prompt !== null;
  const offered = canPlay ? actionsOf(scene) : [];
  // A command that was typed as far as its verb is picked for in the same way.
  const typed = offered.find(
    ({ picks, command }) => picks && /^\S+$/.test(unfinished ?? "") && unfinished?.toLowerCase().startsWith(command),
  );
  const isStillOffered = offered.some(({ command }) => command === chosen?.action.command);
  const picking = isStillOffered ? chosen : typed && { action: typed, places: [] };
  if (chosen !== undefined && !isStillOffered) setChosen(undefined);

  const cancel = (): void => {
    setChosen(undefined);
    send({ type: "cancel" });
  };
  const carefully = ({ label, warning }: Action, proceed: () => void): void =>
    warning === undefined ? proceed() : ask({ question: `${label}?`, warning, yes: label.split(" ")[0], proceed });
  const finish = ({ action, places }: Picking): void => {
    const names = places.map(({ name }) => name);
    const line = [action.command, ...(action.picks?.counted ? [names.length] : []), ...names].join(" ");
    // Whoever thinks better of it is still choosing, so that the next click is no move.
    setChosen({ action, places: [] });
    carefully({ ...action, label: `${action.label.split(" ")[0]} ${names.join(" → ")}` }, () => {
      cancel();
      send({ type: "submit", line });
    });
  };
  const act = (action: Action): void => {
    setChosen(action.picks && { action, places: [] });
    if (!action.picks) carefully(action, () => send({ type: "act", label: action.label, command: action.command }));
  };
  const wantsPlace = picking !== undefined || (canPlay && unfinished !== undefined);
  return {
    picking,
    pending: queued.length === 0 ? undefined : pendingOf(scene, queued),
    label(thing) {
      if (!wantsPlace) return lookUp(scene, thing)?.actions?.[0]?.label;
      return thing.kind === "place" ? `Choose ${placeOf(scene, thing)?.name}` : undefined;
    },
    press(thing) {
      const place = placeOf(scene, thing);
      const action = canPlay && !wantsPlace ? actionFor(scene, thing) : undefined;
      if (action !== undefined) act(action);
      else if (!wantsPlace || place === undefined) return false;
      else if (picking === undefined) send({ type: "submit", line: place.name });
      else {
        const next = { ...picking, places: [...picking.places, place] };
        if (next.places.length === picking.action.picks?.most) finish(next);
        else setChosen(next);
      }
      return true;
    },
    act,
    finishPicking: () => picking && finish(picking),
    cancel,
  };
}

/** The place that a thing is, or stands in. */
function placeOf(scene: Scene, thing: Thing): Place | undefined {
  const id = thing.kind === "token" ? (lookUp(scene, thing) as Token | undefined)?.place : thing.id;
  return thing.kind === "link" ? undefined : scene.places.find((place) => place.id === id);
}

/** With nothing of its own to offer, a token stands for its place, and a link from the player's for its far end. */
function actionFor(scene: Scene, thing: Thing): Action | undefined {
  const link = scene.links.find(({ id }) => thing.kind === "link" && id === thing.id);
  const here = scene.tokens.find(({ kind }) => kind === "player")?.place;
  const far = link?.from === here ? link?.to : link?.to === here ? link?.from : undefined;
  const place = placeOf(scene, thing) ?? scene.places.find(({ id }) => id === far);
  return [lookUp(scene, thing), place].map((it) => it?.actions?.[0] ?? it?.attempt).find(Boolean);
}

function pendingOf(scene: Scene, queued: readonly string[]): Moves["pending"] {
  const isNext = ({ command }: Action): boolean => command === queued[0];
  const first = actionsOf(scene).find(isNext)?.label ?? queued[0];
  const [thing] = (["place", "link", "token"] as const).flatMap((kind) =>
    scene[`${kind}s`].flatMap(({ id, actions }) => (actions?.some(isNext) ? ({ kind, id } as Thing) : [])),
  );
  return { label: [first, ...queued.slice(1)].join(" · "), thing };
}
