import { aligned, counted, grouped } from "../../../core/words.js";
import { cutOffIn } from "../summary/difference.js";
import type { Rate, Summary, TickStatistics } from "../summary/summary.js";
import { stateLines, tallyLines } from "./counts.js";
import { differenceLines } from "./differences.js";
import {
  figure,
  hasInterval,
  isAblation,
  margin,
  metricsIn,
  outcomesIn,
  percent,
  suggestionLine,
  titleOf,
} from "./figures.js";
import { checkLines, seatLines, shrunkLines } from "./modes.js";

const MAX_ANSWER_METRICS = 3;

/** One summary in full, or several in one table, for people. */
export function summaryText(summaries: readonly Summary[]): string {
  const paragraphs = summaries.length === 1 ? inFull(summaries[0]) : compared(summaries);
  const filled = paragraphs.filter((lines) => lines.length > 0);
  return filled.map((lines) => lines.join("\n")).join("\n\n");
}

/** It opens with the answer, and fits a screen. `--json` and `--report` have the rest. */
function inFull(summary: Summary): string[][] {
  const { runs, seed, runsPerSecond, digest, interrupted } = summary;
  const played = `${titleOf(summary)}: ${counted(runs, "run")} from seed ${seed}`;
  if (runs === 0) return [[`${played}.`]];
  const pace = runsPerSecond < 10 ? runsPerSecond.toFixed(2) : grouped(Math.round(runsPerSecond));
  return [
    [`${played}${interrupted ? " (interrupted)" : ""}: ${answerOf(summary)}`, ...playerLines([summary])],
    outcomeTable(summary),
    seatLines([summary]),
    metricTable(summary),
    stateLines(summary, ""),
    tallyLines(summary.tallies),
    ...brokenLines(summary, ""),
    [typicalLine(summary), ...checkLines([summary]), `Digest: ${digest} (${pace} runs a second)`],
  ];
}

/** The outcomes that came up. If every run was played out to its time limit, as a model's are, the metrics tell more. */
function answerOf({ outcomes, metrics = {} }: Summary): string {
  const means = Object.entries(metrics).map(([name, { mean }]) => `${name} ${figure(mean)}`);
  const shares = Object.entries(outcomes).flatMap(([name, { count, rate }]) =>
    count > 0 ? `${name} ${percent(rate)}` : [],
  );
  return [...shares, ...(outcomes.timeout?.rate === 1 ? means.slice(0, MAX_ANSWER_METRICS) : [])].join(", ");
}

/** Who played, unless that differs between the summaries, and whom else to try. */
function playerLines(summaries: readonly Summary[]): string[] {
  const [{ player }] = summaries;
  const isShared = player !== undefined && summaries.every((summary) => summary.player === player);
  const untried = summaries.flatMap(({ suggestion, scenario, player }) => {
    const isTried = summaries.some((other) => other.scenario === scenario && other.player === suggestion?.value);
    return suggestion === undefined || isTried ? [] : [suggestionLine(suggestion, player)];
  });
  return [...(isShared ? [`Player: ${player}`] : []), ...new Set(untried)];
}

function outcomeTable({ outcomes, lengths, runs, ticks }: Summary): string[] {
  const figures = ({ mean, p50, p95, max }: TickStatistics): string[] => [
    mean.toFixed(1),
    ...[p50, p95, max].map(grouped),
  ];
  const rows = Object.entries(outcomes).map(([outcome, share]) => [
    outcome,
    grouped(share.count),
    percent(share.rate),
    `${percent(share.low)} to ${percent(share.high)}`,
    ...(share.count > 0 ? figures(lengths[outcome]) : []),
  ]);
  const heading = ["Outcome", "Runs", "Share", "95% interval", "Mean ticks", "p50", "p95", "Max"];
  return aligned([heading, ...rows, ["all", grouped(runs), "", "", ...figures(ticks)]], [1, 2, 3, 4, 5, 6, 7]);
}

function metricTable(summary: Summary): string[] {
  const rows = Object.entries(summary.metrics ?? {}).map(([name, metric]) => [
    name,
    figure(metric.mean),
    hasInterval(metric, summary) ? `${figure(metric.low)} to ${figure(metric.high)}` : "",
    ...[metric.sd, metric.min, metric.max].map(figure),
    metric.runs === undefined ? "" : `from ${counted(metric.runs, "run")}`,
  ]);
  if (rows.length === 0) return [];
  const heading = ["At the end", "Mean", "95% interval", "SD", "Min", "Max"];
  const cutOff = cutOffIn(summary);
  const remark = `${counted(cutOff, "run was", "runs were")} cut off, and measured there, so the means have no interval.`;
  return [...aligned([heading, ...rows], [1, 2, 3, 4, 5]), ...(cutOff > 0 ? [remark] : [])];
}

function typicalLine({ lengths, bot }: Summary): string {
  const [[outcome, { typical }]] = Object.entries(lengths);
  return `To ${bot ? "play" : "see"} the typical "${outcome}"${bot ? " yourself" : ""}: ${typical.command}`;
}

function compared(summaries: readonly Summary[]): string[][] {
  const [{ runs, seed }] = summaries;
  const stopped = summaries.find(({ interrupted }) => interrupted);
  const unless = stopped ? ` (the last was interrupted after ${grouped(stopped.runs)})` : "";
  const several = summaries.some(({ scenario }) => scenario !== summaries[0].scenario);
  const subject = several ? "" : `${titleOf({ scenario: summaries[0].scenario })}: `;
  return [
    [
      `${subject}${counted(runs, "run")} each from seed ${seed}${unless}, with 95% intervals`,
      ...playerLines(summaries),
    ],
    differenceLines(summaries),
    isAblation(summaries) ? [] : sideBySide(summaries),
    ...summaries.map((summary) => stateLines(summary, ` in ${titleOf(summary)}`)),
    seatLines(summaries),
    ...summaries.flatMap((summary) => brokenLines(summary, ` of ${titleOf(summary)}`)),
    checkLines(summaries),
  ];
}

function sideBySide(summaries: readonly Summary[]): string[] {
  const [{ options = {} }] = summaries;
  const several = new Set(summaries.map(({ scenario }) => scenario)).size > 1 || Object.keys(options).length === 0;
  const uneven = summaries.some(({ interrupted }) => interrupted);
  const isCutOff = summaries.some((summary) => cutOffIn(summary) > 0);
  const [outcomes, metrics] = [outcomesIn(summaries), metricsIn(summaries)];
  const playersDiffer = summaries.some(({ player }) => player !== summaries[0].player);
  const isPlayerSwept = summaries.every(({ player = "", options = {} }) => Object.values(options).includes(player));
  const namesPlayers = playersDiffer && !isPlayerSwept;
  const labels = [...(several ? ["Scenario"] : []), ...Object.keys(options), ...(namesPlayers ? ["Player"] : [])];
  const heading = [
    ...labels,
    ...(uneven ? ["Runs"] : []),
    ...(isCutOff ? ["Cut off"] : []),
    ...outcomes,
    "Mean ticks",
    ...metrics.map((name) => `${name}.mean`),
  ];
  const rows = summaries.map((summary) => [
    ...(several ? [summary.scenario] : []),
    ...Object.values(summary.options ?? {}).map(String),
    ...(namesPlayers ? [summary.player ?? ""] : []),
    ...(uneven ? [grouped(summary.runs)] : []),
    ...(isCutOff ? [grouped(cutOffIn(summary))] : []),
    ...outcomes.map((outcome) =>
      Object.hasOwn(summary.outcomes, outcome) ? withInterval(summary.outcomes[outcome]) : "",
    ),
    summary.ticks.mean.toFixed(1),
    ...metrics
      .map((name) => summary.metrics?.[name])
      .map((own) => (own ? `${figure(own.mean)} ${margin(own, summary)}` : "")),
  ]);
  return aligned([heading, ...rows], [...heading.keys()].slice(labels.length));
}

function withInterval({ rate, low, high }: Rate): string {
  return `${percent(rate)} (${percent(low).slice(0, -1)}-${percent(high).slice(0, -1)})`;
}

function brokenLines({ broken, scenario, locking, bot, shrunk }: Summary, where: string): string[][] {
  const verb = bot
    ? "Play the same game yourself"
    : locking === undefined
      ? "Replay"
      : "Try the seed again (timing decides)";
  const paragraphs = broken.map(({ invariant, count, detail, run, ticks, command }) => [
    `Broken in ${counted(count, "run")}${where}: ${invariant}`,
    `  First in run ${run}, at tick ${ticks}: ${detail}`,
    `  ${verb}${scenario === "-" ? ", with the same standard input" : ""}: ${command}`,
  ]);
  return shrunk === undefined ? paragraphs : [...paragraphs, shrunkLines(shrunk)];
}
