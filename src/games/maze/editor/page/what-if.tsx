import { type ReactElement, useRef, useState } from "react";
import type { Ablation } from "../../../../core/game.js";
import { capitalised, counted } from "../../../../core/words.js";
import { contrastsOf } from "../../../../tools/stress/summary/difference.js";
import { wilson } from "../../../../tools/stress/summary/statistics.js";
import { byText, intervalText, valueText, verdictText } from "../../../../tools/stress/text/differences.js";
import { Button } from "../../../../views/web/page/button.js";
import type { Thing } from "../level.js";
import type { Results } from "../protocol.js";
import { useResults } from "./use-results.js";

/** The change that `stress --ablate` would make to a thing, if there is one. */
export function ablationOf(ablations: readonly Ablation[], { sort, id }: Thing): Ablation | undefined {
  return ablations.find(
    ({ creature, link }) => (sort === "creature" && creature === id) || (sort === "door" && link === id),
  );
}

type Odds = Results["odds"];

interface Props {
  text: string;
  change: Pick<Ablation, "label" | "setting">;
  /** Of the level as it is. */
  odds: Odds;
}

/** Offers to measure the level with one change, which leaves the level itself as it is. */
export function WhatIf({ text, change: { label, setting }, odds }: Props): ReactElement {
  const [isAsked, setAsked] = useState(false);
  const { odds: changed } = useResults(text, isAsked, setting);
  const paragraph = useRef<HTMLParagraphElement>(null);
  const ask = (): void => {
    // The answer takes the button's place, and so its focus too.
    paragraph.current?.focus();
    setAsked(true);
  };
  return (
    <p ref={paragraph} tabIndex={-1}>
      {isAsked ? (
        <>
          <b>{capitalised(label)}:</b> {changed ? answerText(changed, odds) : "measuring…"}
        </>
      ) : (
        <Button onClick={ask}>Compare: {label}</Button>
      )}
    </p>
  );
}

function answerText(changed: Odds, odds: Odds): string {
  const runs = Math.max(changed.runs, odds.runs);
  const [row, first] = [changed, odds].map((side) => asIfPlayed(side, runs));
  const won = contrastsOf(row, first).find(({ name }) => name === "won");
  if (won === undefined) return changed.failure ?? (changed.done ? "No run ended in time." : "measuring…");
  const over = changed.alike ? "" : ` over ${counted(changed.runs, "run")}${changed.done ? "" : " so far"}`;
  const interval = won.interval ? ` (${intervalText(won)})` : "";
  return `${valueText(won)}${over}. That is ${byText(won)}${interval}: ${verdictText(won, Math.min(row.runs, first.runs))}.`;
}

/** Measuring stops as soon as the runs prove to be alike, and that must not widen the interval. */
function asIfPlayed(odds: Odds, runs: number): Odds {
  if (!odds.alike) return odds;
  const outcomes = Object.entries(odds.outcomes).map(([name, { rate }]) => [name, wilson(rate * runs, runs)]);
  return { ...odds, runs, outcomes: Object.fromEntries(outcomes) };
}
