import { type FocusEvent, type KeyboardEvent, type ReactElement, type ReactNode, useId } from "react";
import type { Desk } from "./desk.js";
import { isSameSlot, objectionTo, type Slot, textIn } from "./typing.js";

interface FieldProps {
  label: string;
  /** What is wrong with its value. */
  fault?: string;
  help?: string;
}

export function Field({
  label,
  fault,
  help,
  children,
}: FieldProps & { children(id: string): ReactNode }): ReactElement {
  const id = useId();
  return (
    <div className={fault ? "field at-fault" : "field"} title={help}>
      <label className="soft" htmlFor={id}>
        {label}
      </label>
      {children(id)}
      {fault && <p role="alert">{fault}</p>}
    </div>
  );
}

interface TextProps extends FieldProps {
  desk: Desk;
  slot: Slot;
  placeholder?: string;
  long?: boolean;
}

/** What is typed is taken at Enter or on leaving the field, as one change. Escape drops it. */
export function TextField({ desk, slot, placeholder, long, ...field }: TextProps): ReactElement {
  const typing = desk.typing.find((other) => isSameSlot(other, slot));
  const objection = typing && objectionTo(desk.level, typing);
  const onBlur = ({ currentTarget }: FocusEvent): void => {
    // A field stays the active element while the user is in another window, and is not finished then.
    if (document.activeElement !== currentTarget) desk.enterTyping();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { key, currentTarget, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing || (key !== "Escape" && (key !== "Enter" || shiftKey))) return;
    event.preventDefault();
    if (key === "Escape") desk.type(slot, undefined);
    else if (objection !== undefined) return;
    currentTarget.blur();
    // The keyboard goes back to the map.
    if (desk.selected) desk.select(desk.selected, true);
    else document.querySelector<SVGElement>(".board .ground")?.focus({ preventScroll: true });
  };
  const Box = long ? "textarea" : "input";
  return (
    <Field {...field} fault={objection ?? typing?.refusal ?? field.fault}>
      {(id) => (
        <Box
          {...{ id, placeholder, onBlur, onKeyDown }}
          name={field.label}
          autoComplete="off"
          value={typing?.text ?? textIn(desk.level, slot)}
          onChange={({ target }) => desk.type(slot, target.value)}
        />
      )}
    </Field>
  );
}

export type Choice = readonly [value: string, label: string, help?: string];

interface ChoiceProps extends FieldProps {
  value: string;
  choices: readonly Choice[];
  commit(value: string): void;
}

/** A value that is none of the choices is shown as it is, until one is chosen. */
export function ChoiceField({ value, choices, commit, ...field }: ChoiceProps): ReactElement {
  const chosen = choices.find(([choice]) => choice.toLowerCase() === value.toLowerCase());
  return (
    <Field {...field} help={chosen?.[2] ?? field.help}>
      {(id) => (
        <select id={id} value={chosen?.[0] ?? value} onChange={({ target }) => commit(target.value)}>
          {chosen === undefined && <option value={value}>{value}</option>}
          {choices.map(([choice, label, help]) => (
            <option key={choice} value={choice} title={help}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({ value, commit, ...field }: FieldProps & { value: boolean; commit(): void }): ReactElement {
  return <Field {...field}>{(id) => <input id={id} type="checkbox" checked={value} onChange={commit} />}</Field>;
}
