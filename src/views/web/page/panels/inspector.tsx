import type { ReactElement } from "react";
import { innermost, plightOf } from "../../../layout/roster.js";
import { Button } from "../button.js";
import { MarkIcon } from "../map/mark.js";
import type { LiveRun } from "../play/use-stage.js";
import { Decisions } from "./decisions.js";
import { Statechart } from "./statechart.js";

/** The creatures that may be looked inside, and the inside of one. */
export function Inspector({ view, send }: LiveRun): ReactElement | null {
  const { creatures, inspected, scene, status } = view;
  if (inspected === null) return null;
  const { creature: chosen, diagram, history } = inspected;
  const tokens = new Map(scene.tokens.map((token) => [token.creature, token]));
  const isDead = (creature: number): boolean =>
    tokens.get(creature)?.pose === "fallen" ||
    creatures.some((each) => each.creature === creature && each.square === null);
  const replayed = status.mode === "replay";
  const facts = {
    Percept: replayed ? "not recorded" : chosen.percept,
    Intent: chosen.intent,
    ...(status.threaded && !replayed && { Thread: chosen.thread }),
  };
  const values = Object.entries(chosen.values ?? {}).map(([name, value]) => [name, shown(value)] as const);
  return (
    <section className="inspector column scrolls" aria-label="Inspector">
      <div className="roster scrolls">
        {creatures.map(({ creature, name, state, behaviour }) => {
          const token = tokens.get(creature);
          return (
            <Button
              key={creature}
              title={`${name}: ${plightOf(token) ?? (state || behaviour)}`}
              aria-pressed={creature === chosen.creature}
              onClick={() => send({ type: "inspect", creature })}
            >
              {token && <MarkIcon token={token} figures={view.scene.figures} />}
              <span>
                <b>{name}</b>
                <small>{plightOf(token) ?? (innermost(state) || behaviour)}</small>
              </span>
            </Button>
          );
        })}
      </div>
      <h3 className="clipped">
        {chosen.name}{" "}
        <small>{[chosen.behaviour, plightOf(tokens.get(chosen.creature))].filter(Boolean).join(", ")}</small>
      </h3>
      <dl>
        {[...Object.entries(facts), ...values].map(([name, value]) => (
          <div key={name}>
            <dt className="fine">{name}</dt>
            <dd title={value ?? undefined}>{value ?? "none"}</dd>
          </div>
        ))}
      </dl>
      {diagram && (
        <Statechart
          behaviour={chosen.behaviour}
          diagram={diagram}
          state={isDead(chosen.creature) ? "" : chosen.state}
        />
      )}
      <Decisions history={history} />
    </section>
  );
}

function shown(value: string | number | boolean | undefined): string | undefined {
  return (typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value)?.toString();
}
