import type { ReactElement } from "react";
import { MarkIcon } from "../map/mark.js";
import type { Send, View } from "../use-stage.js";
import { Statechart } from "./statechart.js";

/** The creatures that may be looked inside, and the inside of one. */
export function Inspector({ view, send }: { view: View; send: Send }): ReactElement | null {
  const { creatures, inspected, scene, status } = view;
  if (inspected === null) return null;
  const { creature: chosen, diagram } = inspected;
  if (!status.revealed && diagram === null) {
    return <p className="withheld">With --reveal, or once the game ends, you can look into the creatures' minds.</p>;
  }
  const tokens = new Map(scene.tokens.map((token) => [token.creature, token]));
  const facts = { Percept: chosen.percept, Intent: chosen.intent, Thread: chosen.thread };
  return (
    <section className="inspector" aria-label="Inspector">
      <h2>Creatures</h2>
      <div className="roster">
        {creatures.map(({ creature, name, state, behaviour }) => {
          const token = tokens.get(creature);
          return (
            <button
              key={creature}
              type="button"
              title={`${name}: ${state || behaviour}`}
              aria-pressed={creature === chosen.creature}
              onClick={() => send({ type: "inspect", creature })}
            >
              {token && <MarkIcon token={token} />}
              <span>
                <b>{name}</b>
                <small>{state.split(".").at(-1) || behaviour}</small>
              </span>
            </button>
          );
        })}
      </div>
      <h3>
        {chosen.name} <small>{chosen.behaviour}</small>
      </h3>
      {diagram && <Statechart behaviour={chosen.behaviour} diagram={diagram} state={chosen.state} />}
      <dl>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd title={value ?? undefined}>{value ?? "none"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
