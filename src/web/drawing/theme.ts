/** The colours and map styles of both the page and the report. It is a string because the report inlines it. */
export const THEME_CSS = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f5f2ea, #12151b);
  --panel: light-dark(#fffdf9, #1a1e26);
  --raised: light-dark(#ffffff, #242a35);
  --ink: light-dark(#23262d, #e9ebf0);
  --soft: light-dark(#62656d, #9ea6b5);
  --line: light-dark(#e1dccf, #2d3441);
  --wall: light-dark(#a59d8a, #566177);
  --accent: light-dark(#1f5fd1, #7aaeff);
  --on-colour: light-dark(#ffffff, #10141b);
  --good: light-dark(#12794f, #52d19a);
  --bad: light-dark(#c23a2e, #ff8577);
  --gold: light-dark(#96620a, #f0c05a);
  --violet: light-dark(#7447c2, #bb9cff);
  --heat: light-dark(#f0762b, #b8480f);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  font: 14px/1.45 Inter, system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
  color: var(--ink);
  background: var(--paper);
}
:root[data-theme="light"] { color-scheme: light; }
:root[data-theme="dark"] { color-scheme: dark; }
* { box-sizing: border-box; }
body { margin: 0; }
:where(svg text) { fill: var(--ink); }
.series { color: var(--accent); }
.series-1 { color: var(--bad); }
.series-2 { color: var(--good); }
.series-3 { color: var(--violet); }
.series-4 { color: var(--gold); }
.soft { color: var(--soft); }
.rate-bar { display: block; width: 100%; overflow: visible; }
.rate-bar line { stroke: var(--ink); stroke-width: 1.2; }
.track { fill: var(--line); }
.fill { fill: var(--accent); opacity: 0.8; }
.room-name { text-anchor: middle; font-weight: 600; }
.padlock circle { fill: var(--raised); stroke: var(--gold); stroke-width: 1.5; }
.padlock rect { fill: var(--gold); }
.padlock .shackle { fill: none; stroke: var(--gold); stroke-width: 1.7; }
.exit-sign rect { fill: var(--good); }
.exit-sign text { fill: var(--on-colour); font-size: 11px; font-weight: 700; letter-spacing: 0.06em; text-anchor: middle; }
`;
