import { type ReactElement, type ReactNode, useEffect } from "react";
import { LOGO_URL } from "../../../layout/logo.js";
import { IconButton } from "../button.js";
import { useKeys } from "../use-keys.js";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

interface Props {
  title: string;
  /** Where the logo leads. */
  home?: string;
  /** Stands beside the title. */
  about?: ReactNode;
  children?: ReactNode;
}

export function Header({ title, home, about, children }: Props): ReactElement {
  useKeys({ t: switchTheme });
  useEffect(() => {
    document.title = title === "Warren" ? title : `${title} · Warren`;
  }, [title]);
  const logo = <img src={LOGO_URL} alt="" width="28" height="28" />;
  return (
    <header className="row">
      {home === undefined ? (
        logo
      ) : (
        <a className="home row soft" href={home} aria-label="Back" title="Back">
          ‹{logo}
        </a>
      )}
      <h1 className="clipped">{title}</h1>
      <div className="about row fine">{about}</div>
      {children}
      <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
    </header>
  );
}
