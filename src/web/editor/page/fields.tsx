import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useState } from "react";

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
  value: unknown;
  placeholder?: string;
  long?: boolean;
  /** Why a text cannot be taken. */
  objection?(text: string): string | undefined;
  commit(text: string): void;
}

/** What is typed is taken at Enter or on leaving the field, as one change. Escape drops it. */
export function TextField({ value, placeholder, long, objection, commit, ...field }: TextProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const shown = typeof value === "object" ? "" : String(value ?? "");
  const refusal = typed === undefined ? undefined : objection?.(typed.trim());
  const onBlur = (): void => {
    if (typed !== undefined && typed !== shown && refusal === undefined) commit(typed.trim());
    setTyped(undefined);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { key, currentTarget, shiftKey, nativeEvent } = event;
    if (key !== "Escape" && (key !== "Enter" || shiftKey || nativeEvent.isComposing)) return;
    event.preventDefault();
    if (key === "Enter" && refusal === undefined) currentTarget.blur();
    if (key !== "Escape") return;
    setTyped(undefined);
    requestAnimationFrame(() => currentTarget.blur());
  };
  const Box = long ? "textarea" : "input";
  return (
    <Field {...field} fault={refusal ?? field.fault}>
      {(id) => (
        <Box
          {...{ id, placeholder, onBlur, onKeyDown }}
          name={field.label}
          autoComplete="off"
          value={typed ?? shown}
          onChange={({ target }) => setTyped(target.value)}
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
