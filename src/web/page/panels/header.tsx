import { type ReactElement, useEffect } from "react";
import { RECORDING_PATH, type Status } from "../../protocol.js";
import logo from "../icon.svg";
import { Icon, IconButton } from "../icons.js";
import { useKeys } from "../use-keys.js";

const MODES = { play: "Playing", watch: "Watching", replay: "Replaying" };
const WITHHELD = "It holds the game's secrets: finish the game, or play with --reveal";
const SHORTCUTS = [
  ["Space", "Pause or go on"],
  [", .", "One tick back, or on"],
  ["[ ]", "Slower, faster"],
  ["+ -", "Zoom in, out"],
  ["Arrows", "Pan the map"],
  ["0", "Show the whole map"],
  ["f", "Follow the player"],
  ["/", "Type a command; Esc leaves it"],
  ["t", "Light or dark"],
];

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

interface Props {
  status: Status;
  digest: string;
  connected: boolean;
}

export function Header({ status, digest, connected }: Props): ReactElement {
  useKeys({ t: switchTheme });
  useEffect(() => {
    document.title = `${status.title} · Warren`;
  }, [status.title]);
  return (
    <header>
      <img src={logo} alt="Warren" width="26" height="26" />
      <h1>{status.title}</h1>
      <span className="mode">{MODES[status.mode]}</span>
      <p className="facts">
        seed <code>{status.seed}</code> digest <code id="digest">{digest}</code>
      </p>
      {status.revealed && connected ? (
        <a className="button" href={RECORDING_PATH} download>
          <Icon name="download" /> Recording
        </a>
      ) : (
        <button type="button" disabled title={connected ? WITHHELD : undefined}>
          <Icon name="download" /> Recording
        </button>
      )}
      <button type="button" popoverTarget="shortcuts">
        Keys
      </button>
      <dl id="shortcuts" popover="auto">
        {SHORTCUTS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <IconButton icon="theme" label="Light or dark" shortcut="t" onClick={switchTheme} />
    </header>
  );
}
