import { createRoot } from "react-dom/client";
import { THEME_CSS } from "../drawing/theme.js";
import { App } from "./app.js";
import "./styles/shell.css";
import "./styles/map.css";
import "./styles/panels.css";
import "./styles/lanes.css";
import "./styles/inspector.css";

const theme = new CSSStyleSheet();
theme.replaceSync(THEME_CSS);
document.adoptedStyleSheets = [theme];

// A clicked button does not take the focus, so that Space still pauses and typing goes on where it was.
addEventListener("mousedown", (event) => {
  if ((event.target as Element).closest("button, summary")) event.preventDefault();
});

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
