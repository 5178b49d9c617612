import type { ReactElement } from "react";
import type { Inspection } from "../../../../match/protocol.js";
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
  const plight = ({ creature, square }: Inspection): string | undefined =>
    square === null ? "not alive" : plightOf(tokens.get(creature));
  const isDead = chosen.square === null || tokens.get(chosen.creature)?.pose === "fallen";
  // A raster lists only those of the square that was clicked, and one is no choice.
  const listed = scene.raster !== undefined && creatures.length === 1 ? [] : creatures;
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
        {listed.map((each) => {
          const { creature, name, state, behaviour } = each;
          const token = tokens.get(creature);
          return (
            <Button
              key={creature}
              title={`${name}: ${plight(each) ?? (state || behaviour)}`}
              aria-pressed={creature === chosen.creature}
              onClick={() => send({ type: "inspect", creature })}
            >
              {token && <MarkIcon token={token} figures={view.scene.figures} />}
              <span>
                <b>{name}</b>
                <small>{plight(each) ?? (innermost(state) || behaviour)}</small>
              </span>
            </Button>
          );
        })}
      </div>
      <h3 className="clipped">
        {chosen.name} <small>{[chosen.behaviour, plight(chosen)].filter(Boolean).join(", ")}</small>
      </h3>
      <dl>
        {[...Object.entries(facts), ...values].map(([name, value]) => (
          <div key={name}>
            <dt className="fine">{name}</dt>
            <dd title={value ?? undefined}>{value ?? "none"}</dd>
          </div>
        ))}
      </dl>
      {diagram && <Statechart behaviour={chosen.behaviour} diagram={diagram} state={isDead ? "" : chosen.state} />}
      <Decisions history={history} />
    </section>
  );
}

function shown(value: string | number | boolean | undefined): string | undefined {
  return (typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value)?.toString();
}
