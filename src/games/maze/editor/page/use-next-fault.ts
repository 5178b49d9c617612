import { useEffect, useState } from "react";
import type { NextFault } from "../protocol.js";
import { ask } from "./api.js";

/** Long enough for the name of a file to be typed. */
const LOOK_EVERY_MS = 700;

/** What is wrong with the levels that follow this one. They are mended outside the editor, so it looks until they are. */
export function useNextFault(text: string, hasNext: boolean): NextFault {
  const [fault, setFault] = useState<NextFault>(null);
  useEffect(() => {
    if (!hasNext) {
      setFault(null);
      return undefined;
    }
    const stop = new AbortController();
    const look = async (): Promise<void> => {
      try {
        const found: NextFault = await (await ask("next", { text }, stop.signal)).json();
        setFault(found);
        if (found === null) return;
      } catch {
        // The text has changed, or else the server has gone, and the workspace says so.
      }
      if (!stop.signal.aborted) timer = setTimeout(look, LOOK_EVERY_MS);
    };
    let timer = setTimeout(look, LOOK_EVERY_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [text, hasNext]);
  return fault;
}
