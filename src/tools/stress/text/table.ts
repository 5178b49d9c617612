import { aligned, counted, grouped } from "../../../core/words.js";
import type { Rate, Summary, TickStatistics } from "../summary/summary.js";
import { stateLines, tallyLines } from "./counts.js";
import { differenceLines } from "./differences.js";
import { figure, isAblation, margin, metricsIn, outcomesIn, percent, suggestionLine, titleOf } from "./figures.js";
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
  const untried = summaries.flatMap(({ suggestion, scenario }) => {
    const isTried = summaries.some((other) => other.scenario === scenario && other.player === suggestion?.value);
    return suggestion === undefined || isTried ? [] : [suggestionLine(suggestion)];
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

function metricTable({ metrics = {}, runs: all }: Summary): string[] {
  const rows = Object.entries(metrics).map(([name, { mean, low, high, sd, min, max, runs }]) => [
    name,
    figure(mean),
    (runs ?? all) > 1 ? `${figure(low)} to ${figure(high)}` : "",
    ...[sd, min, max].map(figure),
    runs === undefined ? "" : `from ${counted(runs, "run")}`,
  ]);
  const heading = ["At the end", "Mean", "95% interval", "SD", "Min", "Max"];
  return rows.length === 0 ? [] : aligned([heading, ...rows], [1, 2, 3, 4, 5]);
}

function typicalLine({ lengths, bot }: Summary): string {
  const [[outcome, { typical }]] = Object.entries(lengths);
  return `To ${bot ? "play" : "see"} the typical "${outcome}"${bot ? " yourself" : ""}: ${typical.command}`;
}

function compared(summaries: readonly Summary[]): string[][] {
  const [{ runs, seed }] = summaries;
  const uneven = summaries.some(({ interrupted }) => interrupted);
  const several = summaries.some(({ scenario }) => scenario !== summaries[0].scenario);
  const subject = several ? "" : `${titleOf({ scenario: summaries[0].scenario })}: `;
  return [
    [
      `${subject}${uneven ? "runs" : `${counted(runs, "run")} each`} from seed ${seed}, with 95% intervals`,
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
  const [outcomes, metrics] = [outcomesIn(summaries), metricsIn(summaries)];
  const playersDiffer = summaries.some(({ player }) => player !== summaries[0].player);
  const isPlayerSwept = summaries.every(({ player = "", options = {} }) => Object.values(options).includes(player));
  const namesPlayers = playersDiffer && !isPlayerSwept;
  const labels = [...(several ? ["Scenario"] : []), ...Object.keys(options), ...(namesPlayers ? ["Player"] : [])];
  const heading = [
    ...labels,
    ...(uneven ? ["Runs"] : []),
    ...outcomes,
    "Mean ticks",
    ...metrics.map((name) => `${name}.mean`),
  ];
  const rows = summaries.map((summary) => [
    ...(several ? [summary.scenario] : []),
    ...Object.values(summary.options ?? {}).map(String),
    ...(namesPlayers ? [summary.player ?? ""] : []),
    ...(uneven ? [grouped(summary.runs)] : []),
    ...outcomes.map((outcome) =>
      Object.hasOwn(summary.outcomes, outcome) ? withInterval(summary.outcomes[outcome]) : "",
    ),
    summary.ticks.mean.toFixed(1),
    ...metrics
      .map((name) => summary.metrics?.[name])
      .map((own) => (own ? `${figure(own.mean)} ${margin(own, summary.runs)}` : "")),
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
