import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { counted, grouped, listed } from "../../core/words.js";
import { DETAILED_PARTS } from "../../tools/stress/options.js";
import { featuredFirst } from "../../tools/stress/text/counts.js";
import { differencesIn } from "../../tools/stress/text/differences.js";
import { CHECKED, isAblation, labeller } from "../../tools/stress/text/figures.js";
import { THEME_CSS } from "../layout/theme.js";
import { Comparison } from "./comparison.js";
import { DifferenceTable } from "./differences.js";
import { effectsCard } from "./effects.js";
import { amount } from "./figures.js";
import { RunLengths } from "./lengths.js";
import { Metrics } from "./metrics.js";
import { mapsOf, type PartMap, type ReportPart } from "./parts.js";
import { Rates } from "./rates.js";
import { StatesCard } from "./states.js";
import { REPORT_CSS } from "./style.js";
import { SweepCharts } from "./sweep.js";
import { TallyCard } from "./tallies.js";

/** A stress test as one HTML file that needs no script and fetches nothing. `sets` are its `--set` flags. */
export async function renderReport(parts: readonly ReportPart[], sets: readonly string[]): Promise<string> {
  const summaries = parts.map(({ summary }) => summary);
  const scenarios = listed([...new Set(summaries.map(({ scenario }) => scenario))]);
  const title = sets.length === 0 ? scenarios : `${scenarios} with ${sets.join(", ")}`;
  const maps = await mapsOf(parts.slice(0, DETAILED_PARTS));
  const labelOf = labeller(summaries);
  const several = parts.length > 1;
  const differences = differencesIn(summaries);
  const effects = differences && isAblation(summaries) && (await effectsCard(parts, differences.findings));
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Warren stress report`}</title>
        <style>{THEME_CSS + REPORT_CSS}</style>
      </head>
      <body>
        <main>
          <p className="brand">Warren stress report</p>
          <h1>{title}</h1>
          {differences && <DifferenceTable summaries={summaries} differences={differences} />}
          {effects}
          {several && <Comparison summaries={summaries} />}
          {several && <SweepCharts summaries={summaries} />}
          {[...maps.entries()].map(([part, map]) => (
            <article key={part} id={`part-${part + 1}`}>
              {several && <h2>{labelOf(summaries[part])}</h2>}
              <Part part={parts[part]} map={map} />
            </article>
          ))}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}

function Part({ part, map }: { part: ReportPart; map: PartMap | undefined }): ReactElement {
  const { summary } = part;
  const { runs, seed, ticks, violations, locked, locking, digest, broken, lengths, tallies } = summary;
  const statecharts = Object.entries(summary.states ?? {}).filter(([, shares]) => Object.keys(shares).length > 1);
  const facts = {
    Runs: grouped(runs),
    ...(summary.player && { "Played by": summary.player }),
    "Mean ticks": amount(ticks.mean),
    "Runs that broke an invariant": grouped(violations),
    ...(locked && { "With the lock": grouped(locked.violations) }),
    ...(locking && {
      Locking: locking.discipline,
      Deadlocks: grouped(locking.deadlocks),
      "Waiting a tick": `${locking.waitedMsPerTick} ms`,
    }),
    Seed: <code>{seed}</code>,
    Digest: <code>{digest}</code>,
  };
  return (
    <>
      <dl className="facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p className="soft">
        The invariants were checked on {CHECKED[summary.invariants]}.
        {map?.totalPlaces !== undefined &&
          ` Maps show the ${grouped(map.plan.rooms.size)} places around the busiest, of ${grouped(map.totalPlaces)}.`}
      </p>
      {summary.interrupted && <p className="card warning">The test was stopped after {counted(runs, "run")}.</p>}
      {summary.alike && <p className="card warning">Nothing was left to chance, so all these runs are the same run.</p>}
      {broken.map(({ invariant, count, detail, ticks: tick, command }) => (
        <section key={invariant} className="card warning">
          <h3>
            Broken in {counted(count, "run")}: {invariant}
          </h3>
          <p className="notable">
            In tick {grouped(tick)} of the first: {detail}
            <code>{command}</code>
          </p>
        </section>
      ))}
      <Rates summary={summary} />
      <div className="cards">
        {statecharts.map(([behaviour, shares]) => (
          <StatesCard key={behaviour} game={part.game} behaviour={behaviour} shares={shares} />
        ))}
      </div>
      <Metrics {...part} />
      <div className="cards">
        {Object.entries(lengths).map(([outcome, own]) => (
          <RunLengths key={outcome} outcome={outcome} lengths={own} />
        ))}
      </div>
      <div className="cards">
        {featuredFirst(tallies).map((tally) => (
          <TallyCard key={tally.name} tally={tally} runs={runs} plan={tally.byPlace ? map?.plan : undefined} />
        ))}
      </div>
    </>
  );
}
