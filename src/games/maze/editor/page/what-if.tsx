import { type ReactElement, useState } from "react";
import type { Ablation } from "../../../../core/game.js";
import { capitalised, counted } from "../../../../core/words.js";
import { contrastsOf } from "../../../../tools/stress/summary/difference.js";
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

interface Props {
  text: string;
  ablation: Ablation;
  /** Of the level as it is. */
  odds: Results["odds"];
}

/** Offers to measure the level with one change, which leaves the level itself as it is. */
export function WhatIf({ text, ablation: { label, setting }, odds }: Props): ReactElement {
  const [isAsked, setAsked] = useState(false);
  const { odds: changed } = useResults(text, isAsked, setting);
  const won = changed && contrastsOf(changed, odds).find(({ name }) => name === "won");
  if (!isAsked) {
    return (
      <p>
        <Button onClick={() => setAsked(true)}>Compare: {label}</Button>
      </p>
    );
  }
  const runs = changed && `${counted(changed.runs, "run")}${changed.done ? "" : " so far"}`;
  const found =
    won &&
    (changed.alike && odds.alike
      ? `${valueText(won)}, ${verdictText(won, changed.runs)}.`
      : `${valueText(won)} over ${runs}. That is ${byText(won)} (${intervalText(won)}): ${verdictText(won, changed.runs)}.`);
  return (
    <p>
      <b>{capitalised(label)}:</b>{" "}
      {found ?? changed?.failure ?? (changed?.done ? "No run ended in time." : "measuring…")}
    </p>
  );
}
