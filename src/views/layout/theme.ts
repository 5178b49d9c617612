// Write a colour as `var(--light, A) var(--dark, B)`, since older browsers lack light-dark(). The scheme in force has
// no value, and so gives its colour. The other is empty, and gives nothing.
const LIGHT = "color-scheme: light; --light: initial; --dark: ;";
const DARK = "color-scheme: dark; --light: ; --dark: initial;";

/** The colours and map styles of both the page and the report. It is a string because the report inlines it. */
export const THEME_CSS: string = `
:root {
  ${LIGHT}
  --paper: var(--light, #f5f2ea) var(--dark, #12151b);
  --panel: var(--light, #fffdf9) var(--dark, #1a1e26);
  --raised: var(--light, #ffffff) var(--dark, #242a35);
  --ink: var(--light, #23262d) var(--dark, #e9ebf0);
  --soft: var(--light, #62656d) var(--dark, #9ea6b5);
  --line: var(--light, #e1dccf) var(--dark, #2d3441);
  --wall: var(--light, #a59d8a) var(--dark, #566177);
  --accent: var(--light, #1f5fd1) var(--dark, #7aaeff);
  --on-colour: var(--light, #ffffff) var(--dark, #10141b);
  --good: var(--light, #12794f) var(--dark, #52d19a);
  --bad: var(--light, #c23a2e) var(--dark, #ff8577);
  --gold: var(--light, #96620a) var(--dark, #f0c05a);
  --violet: var(--light, #7447c2) var(--dark, #bb9cff);
  --heat: var(--light, #f0762b) var(--dark, #b8480f);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  font: 14px/1.45 Inter, system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
  color: var(--ink);
  background: var(--paper);
}
@media (prefers-color-scheme: dark) { :root:not([data-theme="light"]) { ${DARK} } }
:root[data-theme="dark"] { ${DARK} }
* { box-sizing: border-box; }
body { margin: 0; }
:where(svg text) { fill: var(--ink); }
.series { color: var(--accent); }
.series-1 { color: var(--bad); }
.series-2 { color: var(--good); }
.series-3 { color: var(--violet); }
.series-4 { color: var(--gold); }
.chart { font-size: 10px; }
.chart text { fill: var(--soft); stroke: none; }
.chart .series, .series .curve { fill: none; stroke: currentColor; stroke-width: 1.5; }
.chart .rule { stroke: var(--line); }
.chart .now { stroke: var(--wall); }
.series .band { fill: currentColor; stroke: none; opacity: 0.18; }
.series .marker { fill: currentColor; stroke: none; }
.soft { color: var(--soft); }
.rate-bar { display: block; width: 100%; overflow: visible; }
.rate-bar line { stroke: var(--ink); stroke-width: 1.2; }
.track { fill: var(--line); }
.fill { fill: var(--accent); opacity: 0.8; }
.statechart .any { font-size: 11px; font-style: italic; text-anchor: middle; fill: var(--soft); }
.statechart .arrow { fill: none; stroke: var(--wall); stroke-width: 1.1; }
.statechart .arrow.live { stroke: var(--accent); stroke-width: 1.3; }
.state rect { fill: var(--raised); stroke: var(--wall); }
.state circle { fill: var(--ink); }
.state text { font-size: 12px; text-anchor: middle; }
.state.group rect { fill: var(--panel); }
.state.group text { text-anchor: start; font-size: 11px; fill: var(--soft); }
.state.parallel rect { stroke-dasharray: 5 3; }
.state.final rect { stroke-width: 3; }
.state.live rect { stroke: var(--accent); stroke-width: 2; }
.state.live text { font-weight: 700; fill: var(--accent); }
.state.leaf.live rect { fill: var(--accent); }
.state.leaf.live text { fill: var(--on-colour); }
.state rect.shade { fill: var(--heat); stroke: none; }
.state.never rect { stroke: var(--bad); stroke-dasharray: 2 3; }
.state.never text { fill: var(--soft); }
.room-name { text-anchor: middle; font-weight: 600; }
.padlock circle { fill: var(--raised); stroke: var(--gold); stroke-width: 1.5; }
.padlock rect { fill: var(--gold); }
.padlock .shackle { fill: none; stroke: var(--gold); stroke-width: 1.7; }
.exit-sign rect { fill: var(--good); }
.exit-sign text { fill: var(--on-colour); font-size: 11px; font-weight: 700; letter-spacing: 0.06em; text-anchor: middle; }
`;
