import type { ReactElement } from "react";
import { counted, grouped } from "../../core/words.js";
import type { TallySummary } from "../../tools/stress/summary/summary.js";
import { percent } from "../../tools/stress/text/figures.js";
import type { MapPlan } from "../layout/floor-plan.js";
import { pair } from "../layout/geometry.js";
import { lettering } from "../layout/lettering.js";
import { RateBar } from "../layout/rate-bar.js";
import { amount } from "./figures.js";
import { MapDoors } from "./map-doors.js";

const MAX_ROWS = 10;
const MAX_UNUSED = 30;
/** On a larger map the words would be too small to read. */
export const MAX_LABELLED_ROOMS = 150;
/** On a large map a counted place is a spot, whose radius is between these shares of the map's size. */
const [SMALLEST, LARGEST] = [0.002, 0.012];
const [FAINTEST, STRONGEST] = [0.06, 0.9];

interface Props {
  tally: TallySummary;
  runs: number;
  /** The map on which to draw it, if its entries are places. */
  plan: MapPlan | undefined;
}

/** One of a game's counters: a heat map where it can be one, and otherwise its largest entries. */
export function TallyCard({ tally, runs, plan }: Props): ReactElement {
  const { title, total, unused } = tally;
  const map = total > 0 ? plan : undefined;
  const readable = map !== undefined && map.rooms.size <= MAX_LABELLED_ROOMS;
  return (
    <section className={map !== undefined && map.box.width > 800 ? "card broad" : "card"}>
      <h3>{title}</h3>
      <p className="soft">
        {total === 0 ? "This never happened." : `${grouped(total)} in all, ${amount(total / runs)} a run.`}
        {map && ` A ${readable ? "stronger colour" : "larger spot"} is a larger share.`}
      </p>
      {map && <HeatMap tally={tally} plan={map} labelled={readable} />}
      {total > 0 && !readable && <Largest tally={tally} runs={runs} />}
      {unused !== undefined && unused.count > 0 && (
        <p className="unused">
          <b>{unused.title}: </b>
          {unused.entries
            .slice(0, MAX_UNUSED)
            .map(({ label }) => label)
            .join(", ")}
          {unused.count > MAX_UNUSED && ` and ${grouped(unused.count - MAX_UNUSED)} more`}
        </p>
      )}
    </section>
  );
}

function HeatMap({ tally, plan, labelled }: { tally: TallySummary; plan: MapPlan; labelled: boolean }): ReactElement {
  const { shape, box } = plan;
  const { width, height } = shape;
  const floor = { x: -width / 2, y: -height / 2, width, height, rx: shape.radius };
  const counts = new Map(tally.counts.map(({ id, count }) => [id, count]));
  const heat = (count: number): number => FAINTEST + ((STRONGEST - FAINTEST) * count) / tally.counts[0].count;
  return (
    <svg
      className={`heat-map ${shape.kind}${labelled ? "" : " overview"}`}
      viewBox={[box.x, box.y, box.width, box.height].map(Math.round).join(" ")}
      width={Math.round(box.width)}
      role="img"
      aria-label={`Heat map: ${tally.title}`}
    >
      <MapDoors plan={plan} />
      {[...plan.rooms].map(([id, room]) => {
        const count = counts.get(id) ?? 0;
        const name = lettering(room.place.name, width - 8, shape.kind === "disc" ? 15 : 13);
        return (
          <g key={id} transform={`translate(${pair(room)})`}>
            <title>{`${room.place.name}: ${grouped(count)}`}</title>
            <rect className="floor" {...floor} />
            {labelled && count > 0 && <rect className="heat" {...floor} opacity={Number(heat(count).toFixed(2))} />}
            {labelled && <text className="room-name" y={20 - height / 2} {...name} />}
            {labelled && (
              <text className="share" y="14">
                {count > 0 ? percent(count / tally.total) : "–"}
              </text>
            )}
          </g>
        );
      })}
      {!labelled &&
        tally.counts.map(({ id, label, count }) => {
          const room = plan.rooms.get(id);
          const share = SMALLEST + (LARGEST - SMALLEST) * Math.sqrt(count / tally.counts[0].count);
          const radius = Math.round(share * Math.max(box.width, box.height));
          return (
            room && (
              <circle key={id} className="spot" transform={`translate(${pair(room)})`} r={radius} opacity="0.75">
                <title>{`${label}: ${grouped(count)}`}</title>
              </circle>
            )
          );
        })}
    </svg>
  );
}

function Largest({ tally: { counts, total, used }, runs }: Omit<Props, "plan">): ReactElement {
  return (
    <>
      <table>
        <tbody>
          {counts.slice(0, MAX_ROWS).map(({ id, label, count }) => (
            <tr key={id}>
              <th scope="row">{label}</th>
              <td className="wide">
                <RateBar rate={count / counts[0].count} />
              </td>
              <td className="number strong">{percent(count / total)}</td>
              <td className="number">{grouped(count)}</td>
              <td className="number soft">{amount(count / runs)} a run</td>
            </tr>
          ))}
        </tbody>
      </table>
      {used > MAX_ROWS && <p className="soft">And {counted(used - MAX_ROWS, "other")}.</p>}
    </>
  );
}
