export const REPORT_CSS = `
main { max-width: 1120px; margin: 0 auto; padding: 32px 20px 48px; }
h1 { margin: 0; font-size: 28px; overflow-wrap: anywhere; }
h2 { margin: 40px 0 0; font-size: 20px; overflow-wrap: anywhere; }
h3 { margin: 0 0 4px; font-size: 15px; }
p { margin: 4px 0; overflow-wrap: anywhere; }
a { color: var(--accent); }
code { font: 12px var(--mono); user-select: all; }
.brand { font-size: 12px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; color: var(--accent); }
.facts { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 16px 0; }
.facts dt { font-size: 12px; color: var(--soft); }
.facts dd { margin: 0; font-size: 18px; font-weight: 600; }
.facts code { font-size: 14px; }
.cards { display: grid; grid-auto-flow: dense; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); column-gap: 14px; }
.card { min-width: 0; margin-top: 14px; padding: 16px 18px; overflow-x: auto; background: var(--panel); border: 1px solid var(--line); border-radius: 12px; break-inside: avoid; }
.card.broad { grid-column: 1 / -1; }
.card.warning { border-left: 5px solid var(--bad); }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 14px 5px 0; font-weight: 400; text-align: left; }
tr > :last-child { padding-right: 0; }
thead th { font-size: 12px; color: var(--soft); }
tbody tr { border-top: 1px solid var(--line); }
.number { text-align: right; white-space: nowrap; }
.strong { font-weight: 700; }
.wide { width: 34%; }
.wide .track { display: none; }
.chart { display: block; width: 100%; margin: 8px 0; }
.median { stroke: var(--ink); stroke-dasharray: 3 2; }
.notable { font-size: 12px; }
.notable code { display: block; padding: 4px 8px; background: var(--paper); border-radius: 6px; }
.heat-map { display: block; max-width: 100%; max-height: 760px; margin: 8px auto 0; }
.floor { fill: var(--raised); stroke: var(--wall); stroke-width: 1.5; }
.square .floor { stroke: var(--line); }
.door-line { fill: none; stroke: var(--wall); stroke-width: 4; }
.door-line.exit { stroke: var(--good); }
.door-line.locked { stroke: var(--gold); stroke-width: 3; stroke-dasharray: 5 4; }
.heat { fill: var(--heat); }
.share { font-size: 15px; text-anchor: middle; }
.effect rect { fill: var(--panel); stroke: var(--wall); }
.effect text { text-anchor: middle; font-weight: 600; }
.effect.higher rect { fill: var(--accent); stroke: none; }
.effect.lower rect { fill: var(--bad); stroke: none; }
.effect.higher text, .effect.lower text { fill: var(--on-colour); }
.statechart { display: block; max-width: 100%; margin: 10px auto; }
.differences tr > :last-child { padding-left: 14px; }
.against { display: block; }
.unused { margin-top: 10px; }
.series-1 .curve { stroke-dasharray: 6 3; }
.series-2 .curve { stroke-dasharray: 2 2; }
.series-3 .curve { stroke-dasharray: 8 2 2 2; }
.series-4 .curve { stroke-dasharray: 11 4; }
.key { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 16px; font-size: 12px; }
.overview { overflow: visible; }
.spot { fill: var(--heat); stroke: var(--panel); vector-effect: non-scaling-stroke; }
.overview .door-line, .overview .floor { stroke: var(--soft); stroke-width: 0.5px; stroke-dasharray: none; opacity: 0.5; vector-effect: non-scaling-stroke; }
@media (max-width: 760px) {
  main { padding: 20px 10px; }
  .card { padding: 12px; }
  th, td { padding-right: 8px; }
  .number { white-space: normal; }
  .differences { font-size: 12px; }
  .differences tr > :last-child { padding-left: 0; }
  .comparison thead { display: none; }
  .comparison tr { display: grid; grid-template-columns: 1fr 1fr; column-gap: 12px; padding: 6px 0; }
  .comparison th { grid-column: 1 / -1; font-weight: 600; overflow-wrap: anywhere; }
  .comparison td { padding: 3px 0; text-align: left; }
  .comparison td::before { content: attr(data-name); display: block; font-size: 12px; color: var(--soft); }
}
`;
