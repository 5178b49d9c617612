import type { ReactElement } from "react";
import { createRoot } from "react-dom/client";
import { THEME_CSS } from "../../layout/theme.js";
import { Textures } from "./map/textures.js";
import "./styles/shell.css";
import "./styles/map.css";
import "./styles/looks.css";

/** Starts a page, with the theme and the textures that all of them share. */
export function mount(app: ReactElement): void {
  const theme = new CSSStyleSheet();
  theme.replaceSync(THEME_CSS);
  document.adoptedStyleSheets = [theme];
  createRoot(document.getElementById("app") as HTMLElement).render(
    <>
      <Textures />
      {app}
    </>,
  );
}
