import type { ReactElement, ReactNode } from "react";
import { counted } from "../../../../core/words.js";
import type { TallySummary } from "../../../../tools/stress/summary/summary.js";
import { percent } from "../../../../tools/stress/text/figures.js";
import { RateBar } from "../../../../views/layout/rate-bar.js";
import { Button } from "../../../../views/web/page/button.js";
import { thingAt } from "../level.js";
import { type AdvisedFault, advised } from "./advice.js";
import type { Desk } from "./desk.js";
import { useNextFault } from "./use-next-fault.js";
import type { Latest } from "./use-results.js";
import { ablationOf, WhatIf } from "./what-if.js";

const VERDICTS = {
  winnable: { title: "Winnable", tone: "good" },
  unwinnable: { title: "Unwinnable", tone: "bad" },
  unknown: { title: "Not known" },
};

/** What is drawn over the map. */
export interface Layers {
  readonly verdict: boolean;
  /** The name of a tally, or "" for none. */
  readonly heat: string;
  readonly step?: number;
}

interface Props {
  desk: Desk;
  text: string;
  latest: Latest;
  layers: Layers;
  setLayers(layers: Layers): void;
  showFault(fault: AdvisedFault): void;
}

/** The chosen one of the tallies by room. */
export function heatTally({ odds }: Latest, { heat }: Layers): TallySummary | undefined {
  return odds?.heat.find(({ name }) => name === heat);
}

export function Findings(props: Props): ReactElement {
  const { compiled, check, odds } = props.latest;
  const faults = advised(compiled?.faults ?? [], props.desk.level);
  const warnings = check?.warnings ?? [];
  const nextFault = useNextFault(props.text, props.desk.level.document.next !== undefined);
  const waiting = faults.length > 0 && !compiled?.stale ? "out of date" : "out of date…";
  return (
    <div className="findings scrolls">
      {faults.length > 0 && (
        <Card title={counted(faults.length, "fault")} tone="bad" stale={compiled?.stale && waiting} name="Faults">
          <ul>
            {faults.map((fault) => {
              const thing = compiled?.stale ? undefined : thingAt(fault.path);
              return (
                <li key={`${fault.path} ${fault.message}`}>
                  <Button className="flat" onClick={() => props.showFault(fault)}>
                    {!fault.tool && <b>{thing ? props.desk.level.label(thing) : `Line ${fault.line}`}: </b>}
                    {fault.message}
                  </Button>
                </li>
              );
            })}
          </ul>
        </Card>
      )}
      {nextFault && (
        <Card name="Next level" title="No next level" tone="caution">
          <p>{nextFault}</p>
        </Card>
      )}
      {!check && faults.length === 0 && <Card title="Checking…" name="Verdict" />}
      {check && <Check {...props} check={check} stale={check.stale && waiting} />}
      {odds && <Odds {...props} odds={odds} stale={odds.stale && waiting} />}
      {warnings.length > 0 && (
        <Card
          name="Warnings"
          title={counted(warnings.length, "warning")}
          tone="caution"
          stale={check?.stale && waiting}
        >
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Card>
      )}
    </div>
  );
}

interface CardProps {
  name: string;
  title: ReactNode;
  tone?: string;
  /** Words that say so, if it is about an earlier state of the level. */
  stale?: string | false;
  children?: ReactNode;
}

function Card({ name, title, tone = "", stale, children }: CardProps): ReactElement {
  return (
    <section className={`finding ${tone} ${stale ? "stale" : ""}`} aria-label={name}>
      <div className="headline row">
        <h2>{title}</h2>
        {stale && <span className="pill fine">{stale}</span>}
      </div>
      {children}
    </section>
  );
}

/** Those of a card that shows one part of the results. */
type PartProps<Part extends keyof Latest> = Props & Pick<CardProps, "stale"> & Required<Pick<Latest, Part>>;

function Check({ check, stale, layers, setLayers }: PartProps<"check">): ReactElement {
  const { verdict, reason, steps, commands } = check;
  const point = (step?: number) => () => setLayers({ ...layers, step });
  return (
    <Card name="Verdict" {...VERDICTS[verdict]} stale={stale}>
      <p>{reason}</p>
      <label className="layer row soft">
        <input
          type="checkbox"
          checked={layers.verdict}
          onChange={({ target }) => setLayers({ ...layers, verdict: target.checked })}
        />
        Draw it on the map
      </label>
      {steps.length > 1 && (
        <details>
          <summary>The {counted(commands.length, "step")}</summary>
          <ol className="walk-steps scrolls" onPointerLeave={point()} onBlur={point()}>
            {[...steps.entries()].slice(1).map(([step, { label, caught }]) => (
              <li key={step}>
                <Button className="flat" onPointerEnter={point(step)} onFocus={point(step)}>
                  {label}
                  {caught && <b>, and be caught</b>}
                </Button>
              </li>
            ))}
          </ol>
        </details>
      )}
    </Card>
  );
}

function Odds({ desk, text, odds, stale, latest, layers, setLayers }: PartProps<"odds">): ReactElement {
  const { bot, suggestion, runs, done, alike, outcomes, heat, failure } = odds;
  const { won, timeout, violation } = outcomes;
  if (won === undefined || runs === 0) {
    return (
      <Card name="Win rate" title="No win rate" stale={stale}>
        <p>{failure ?? "No run ended in time. A lower maxTicks would end them sooner."}</p>
      </Card>
    );
  }
  const tally = heatTally(latest, layers);
  const ablation = desk.selected && !stale && ablationOf(latest.compiled?.ablations ?? [], desk.selected);
  return (
    <Card name="Win rate" title={`Win rate ${percent(won.rate)}`} stale={stale}>
      {alike ? <RateBar rate={won.rate} /> : <RateBar {...won} />}
      <p>
        {alike
          ? `The bot "${bot}" plays every run alike, since nothing here is left to chance.`
          : `${percent(won.low)} to ${percent(won.high)} (95%), over ${counted(runs, "run")}${done ? "" : " so far"} by the bot "${bot}".`}
        {timeout?.count > 0 && (alike ? " It runs out of time." : ` It runs out of time in ${percent(timeout.rate)}.`)}
      </p>
      {ablation && <WhatIf key={ablation.setting} text={text} change={ablation} odds={odds} />}
      {suggestion && <p>{suggestion.reason}</p>}
      {suggestion && !stale && (
        <WhatIf
          text={text}
          change={{ label: `with the ${suggestion.value}`, setting: `${suggestion.option}=${suggestion.value}` }}
          odds={odds}
        />
      )}
      {violation && <p>{counted(violation.count, "run")} broke an invariant.</p>}
      <label className="layer row soft">
        Heat
        <select value={tally?.name ?? ""} onChange={({ target }) => setLayers({ ...layers, heat: target.value })}>
          <option value="">None</option>
          {heat.map(({ name, title, total }) => (
            <option key={name} value={name}>
              {total === 0 ? `${title}: nowhere` : title}
            </option>
          ))}
        </select>
      </label>
    </Card>
  );
}
