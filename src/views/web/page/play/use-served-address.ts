import { useEffect } from "react";
import { addressOf, settingParts, settingsIn } from "../address.js";
import type { Dealing, View } from "./use-stage.js";

/** What this page last put in its address. Anything else there is the viewer's wish. */
let written: string | undefined;

/** Keeps the address of a served page and the options of its run in step. An exported page's address says much more. */
export function useServedAddress(isServed: boolean, view: View, newGame: (changes: Partial<Dealing>) => void): void {
  const { settings, status } = view;
  const own = Object.keys(settings).length === 0 ? "" : addressOf({ seed: status.seed, ...settingParts(settings) });
  useEffect(() => {
    const params = new URLSearchParams(location.hash.slice(1));
    if (!isServed || params.has("scheduler")) return;
    const wanted = settingsIn(params);
    if (wanted !== undefined && location.hash !== own && location.hash !== written) {
      const seed = Number(/^\d+$/.exec(params.get("seed") ?? "")?.[0]);
      newGame({ settings: wanted, ...(Number.isSafeInteger(seed) && { seed }) });
    }
    if (location.hash !== own) history.replaceState(null, "", own || location.pathname + location.search);
    written = own;
  });
}
