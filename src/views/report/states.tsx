import type { ReactElement } from "react";
import type { Game } from "../../core/game.js";
import { diagramOf } from "../../engine/behaviours/diagram.js";
import { percent } from "../../tools/stress/text/figures.js";
import { layOutChart } from "../layout/chart-layout.js";
import { RateBar } from "../layout/rate-bar.js";
import { StateView } from "../layout/state-view.js";

const ROOM = { width: 480, height: 260 };
const SCALE = 1.25;

interface Props {
  game: Game;
  behaviour: string;
  shares: Readonly<Record<string, number>>;
}

/** A behaviour's statechart, with each state shaded by the share of decisions that ended in it. */
export function StatesCard({ game, behaviour, shares }: Props): ReactElement {
  const { machine } = game.roles.flatMap((role) => role.behaviours).find(({ name }) => name === behaviour) ?? {};
  const chart = machine && layOutChart(diagramOf(machine), ROOM);
  const ranked = Object.entries(shares).sort(([, one], [, other]) => other - one);
  const shades = new Map(ranked.map(([state, share]) => [state, share / ranked[0][1]]));
  return (
    <section className={chart && chart.width > 1.3 * ROOM.width ? "card broad" : "card"}>
      <h3>States of “{behaviour}”</h3>
      <p className="soft">A stronger colour is a larger share of its decisions. None ended in a dotted state.</p>
      {chart && (
        <svg
          className="statechart"
          role="img"
          aria-label={`The statechart of ${behaviour}`}
          viewBox={`0 0 ${chart.width} ${chart.height}`}
          width={Math.round(chart.width * SCALE)}
        >
          <StateView box={chart} shades={shades} />
        </svg>
      )}
      <table>
        <tbody>
          {ranked.map(([state, share]) => (
            <tr key={state}>
              <th scope="row">{state}</th>
              <td className="wide">
                <RateBar rate={share} />
              </td>
              <td className="number strong">{share > 0 ? percent(share) : "never"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
