import { useRef, useState } from "react";
import type { Series } from "../../protocol.js";
import type { View } from "./use-stage.js";

/** What a page carries from one run to the next, whose panels are all made anew. */
export interface Carried {
  /** The metrics of the run before this one. */
  readonly lastSeries: Series | undefined;
  readonly sharesChart: boolean;
  setSharesChart(shares: boolean): void;
  /** Undefined until the viewer has chosen. */
  readonly showsOptions: boolean | undefined;
  setShowsOptions(shows: boolean): void;
  /** The id of the control that dealt this run, which gets the focus back. */
  readonly dealtBy: { current: string | undefined };
}

export function useCarried(view: View | undefined): Carried {
  const [sharesChart, setSharesChart] = useState(false);
  const [showsOptions, setShowsOptions] = useState<boolean>();
  const dealtBy = useRef<string>(undefined);
  const seen = useRef<{ view?: View; lastSeries?: Series }>({}).current;
  if (seen.view?.status.gamesBefore !== view?.status.gamesBefore) seen.lastSeries = seen.view?.series;
  seen.view = view;
  return { lastSeries: seen.lastSeries, sharesChart, setSharesChart, showsOptions, setShowsOptions, dealtBy };
}
