import { type ReactElement, useEffect, useRef, useState } from "react";
import type { OptionControl, Settings } from "../../protocol.js";
import { Button } from "../button.js";

/** A slider with a longer range than this covers only the part around its usual value. Its field takes the rest. */
const WIDEST_RANGE = 100;

interface Props {
  controls: readonly OptionControl[];
  settings: Settings;
  /** Why they cannot be changed. */
  fixed: string | undefined;
  /** No change is on its way, or being asked about. */
  isSettled: boolean;
  change(settings: Settings): void;
}

/** Every option of the game, as its declaration describes it. */
export function Options({ controls, settings, fixed, isSettled, change }: Props): ReactElement {
  // What has been dragged or typed, and is not yet a run's.
  const [drafts, setDrafts] = useState<Settings>({});
  const [commits, setCommits] = useState(0);
  useEffect(() => {
    if (isSettled && commits > 0) setDrafts({});
  }, [isSettled, commits]);
  const commit = (name: string, value: string): void => {
    const wanted = Object.entries({ ...settings, ...drafts, [name]: value });
    change(Object.fromEntries(wanted.filter(([, text]) => text !== "")));
    setCommits(commits + 1);
  };
  return (
    <section className="options scrolls" aria-label="Options">
      <div className="row">
        <h2>Options</h2>
        <small>{fixed ?? "A change starts a new run."}</small>
        {Object.keys(settings).length > 0 && <Button onClick={() => change({})}>Reset</Button>}
      </div>
      <fieldset disabled={fixed !== undefined}>
        {controls.map((control) => {
          const { name, option, value = "" } = control;
          return (
            <div key={name} className="option" title={option.summary}>
              <label htmlFor={`option-${name}`}>{name}</label>
              <Control
                control={control}
                text={Object.hasOwn(drafts, name) ? drafts[name] : String(value)}
                draft={(text) => setDrafts({ ...drafts, [name]: text })}
                commit={(text) => (text === String(value) ? undefined : commit(name, text))}
              />
            </div>
          );
        })}
      </fieldset>
    </section>
  );
}

interface ControlProps {
  control: OptionControl;
  text: string;
  draft(text: string): void;
  commit(text: string): void;
}

function Control(props: ControlProps): ReactElement {
  const { name, option, usual } = props.control;
  const id = `option-${name}`;
  const choose = (text: string): void => {
    props.draft(text);
    props.commit(text);
  };
  if (option.kind === "file") return <output id={id}>{props.text || "no file"}</output>;
  if (option.kind === "boolean") {
    const checked = props.text === "true";
    return <input id={id} type="checkbox" checked={checked} onChange={() => choose(String(!checked))} />;
  }
  if (option.kind === "choice") {
    return (
      <select id={id} value={props.text} onChange={({ target }) => choose(target.value)}>
        {usual === undefined && <option value="">not set</option>}
        {option.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const whole = option.kind === "chance" ? { min: 0, max: 1 } : option;
  const range = sliderRange(whole, props.control);
  const isWhole = option.kind === "integer";
  const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10(range.max - range.min || 1)) - 2}`);
  return (
    <>
      <NumberInput {...props} id={id} type="range" {...range} step={step} text={props.text || String(range.min)} />
      <NumberInput
        {...props}
        id={`${id}-exact`}
        type="number"
        min={whole.min}
        max={whole.max}
        step={isWhole ? 1 : "any"}
      />
    </>
  );
}

interface Range {
  readonly min: number;
  readonly max: number;
}

function sliderRange({ min, max }: Range, { value = 0, usual = value }: OptionControl): Range {
  if (max - min <= WIDEST_RANGE) return { min, max };
  const reach = Math.max(10, 5 * Math.abs(Number(usual)) || WIDEST_RANGE, Math.abs(Number(value)), min + 10);
  return { min: Math.max(min, -Math.ceil(reach)), max: Math.min(max, Math.ceil(reach)) };
}

interface NumberProps extends ControlProps, Range {
  id: string;
  type: "range" | "number";
  step: number | "any";
}

/** It commits when the slider or an arrow key is let go, or the typing is finished. React has no event for that. */
function NumberInput({ control, text, draft, commit, ...field }: NumberProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const held = useRef<"down" | "changed">(undefined);
  useEffect(() => {
    const element = input.current as HTMLInputElement;
    const onChange = (): void => {
      if (held.current === undefined) commit(element.value);
      else held.current = "changed";
    };
    element.addEventListener("change", onChange);
    return () => element.removeEventListener("change", onChange);
  });
  const release = (): void => {
    if (held.current === "changed") commit((input.current as HTMLInputElement).value);
    held.current = undefined;
  };
  return (
    <input
      {...field}
      ref={input}
      value={text}
      aria-label={field.type === "number" ? `${control.name}, as a number` : undefined}
      placeholder={field.type === "number" ? "not set" : undefined}
      onChange={({ target }) => draft(target.value)}
      onKeyDown={({ key }) => {
        if (/^(Arrow|Page)/.test(key)) held.current ??= "down";
      }}
      onKeyUp={release}
      onBlur={release}
    />
  );
}
