import { type ReactElement, useId } from "react";
import { actionsOf, type ControlGroup, type Scene } from "../../../../core/scene.js";
import { Button } from "../button.js";
import { classes, spoken } from "../map/things.js";
import type { Moves } from "./use-moves.js";

const MAX_PLAIN_BUTTONS = 24;

/** The player's buttons. They are keyed by position, so each keeps its place and its focus from tick to tick. */
export function Dock({ scene, moves }: { scene: Scene; moves: Moves }): ReactElement {
  return (
    <section className="dock bar row wraps" aria-label="Actions">
      {(scene.controls ?? plainControls(scene)).map(({ title, buttons }) => (
        <fieldset key={title} className="row wraps" style={{ flexGrow: buttons.length }}>
          <legend>{title}</legend>
          {[...buttons.keys()].map((slot) => (
            <Control key={slot} {...buttons[slot]} moves={moves} />
          ))}
        </fieldset>
      ))}
    </section>
  );
}

function plainControls(scene: Scene): ControlGroup[] {
  const actions = [...new Set([...scene.actions, ...actionsOf(scene)])].slice(0, MAX_PLAIN_BUTTONS);
  return [{ title: "Actions", buttons: actions.map((action) => ({ face: action.label, actions: [action] })) }];
}

function Control({ face, actions, moves }: ControlGroup["buttons"][number] & { moves: Moves }): ReactElement {
  const menu = useId();
  const only = actions.length === 1 ? actions[0] : undefined;
  return (
    <div className="control">
      <Button
        className={classes(actions.some(({ warning }) => warning) && "risky")}
        aria-label={only && spoken(only.label, face)}
        title={only?.label}
        disabled={actions.length === 0}
        aria-pressed={only?.picks && moves.picking?.action.command === only.command}
        popoverTarget={actions.length > 1 ? menu : undefined}
        onClick={({ currentTarget }) => (only ? moves.act(only) : standAbove(currentTarget, menu))}
      >
        {face}
      </Button>
      {actions.length > 1 && (
        <div id={menu} popover="auto">
          {actions.map((action) => (
            <Button
              key={action.command}
              popoverTarget={menu}
              popoverTargetAction="hide"
              onClick={() => moves.act(action)}
            >
              {action.label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function standAbove(button: HTMLElement, menu: string): void {
  const { left, top } = button.getBoundingClientRect();
  const inset = `auto auto ${innerHeight - top + 6}px ${Math.max(8, Math.min(left, innerWidth - 248))}px`;
  document.getElementById(menu)?.style.setProperty("inset", inset);
}
