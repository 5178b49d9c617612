import type { ReactElement } from "react";
import type { Scene } from "../../core/scene.js";
import { grouped } from "../../core/words.js";
import type { Contrast } from "../../tools/stress/summary/difference.js";
import { byText, type RowContrast, verdictText } from "../../tools/stress/text/differences.js";
import { floorPlan, type MapPlan } from "../layout/floor-plan.js";
import { type Point, pair } from "../layout/geometry.js";
import { layOut } from "../layout/layout.js";
import { lettering } from "../layout/lettering.js";
import { MapDoors } from "./map-doors.js";
import { openingScene, type ReportPart } from "./parts.js";
import { MAX_LABELLED_ROOMS } from "./tallies.js";

const TAG = { width: 140, height: 18, gap: 2 };
const DOOR_TAG_WIDTH = 62;
const ROOM_WIDTH = TAG.width + 8;
/** Rooms stand this much further apart than on other maps, so that a door's tag fits between them. */
const SPREAD = 1.3;
const TAGS_A_ROOM = 3;

/** What one change of `--ablate` did, and where on the map its thing is. */
interface Effect extends RowContrast {
  readonly name?: string;
  readonly place?: number;
  readonly link?: number;
}

/** The scenario as it is, with each change's effect beside the thing that was changed. `findings` are ranked. */
export async function effectsCard(
  parts: readonly ReportPart[],
  findings: readonly RowContrast[],
): Promise<ReactElement> {
  const ablations = new Map(parts.map(({ summary, ablation }) => [summary, ablation]));
  const scene = await openingScene(parts[0], { maxPlaces: MAX_LABELLED_ROOMS });
  const effects = findings.map((finding) => {
    const { creature, link } = ablations.get(finding.summary) ?? {};
    const token = scene.tokens.find((token) => creature !== undefined && token.creature === creature);
    return { ...finding, name: token?.name, place: token?.place, link };
  });
  return (
    <section className="card">
      <h3>What matters, on the map</h3>
      <p className="soft">
        How “{findings[0].contrast.name}” changes when a creature is taken out, or a door is opened. A coloured tag is a
        clear difference. The table above has every change.
        {scene.totalPlaces !== undefined && " This is only the part of the map around the start."}
      </p>
      <EffectMap scene={scene} effects={effects} />
    </section>
  );
}

function spaciousPlan({ shape, places, links }: Scene): MapPlan {
  const positions = new Map([...layOut(places, links)].map(([id, { x, y }]) => [id, { x: x * SPREAD, y: y * SPREAD }]));
  // Rooms that have only numbers would be drawn as discs, which hold no tag.
  const named = places.map((place) => (/^\d+$/.test(place.name) ? { ...place, name: `room ${place.name}` } : place));
  return floorPlan({ shape, places: named, links }, positions);
}

function EffectMap({ scene, effects }: { scene: Scene; effects: readonly Effect[] }): ReactElement {
  const plan = spaciousPlan(scene);
  const { shape, box } = plan;
  const { height } = shape;
  return (
    <svg
      className={`heat-map ${shape.kind}`}
      viewBox={[box.x, box.y, box.width, box.height + TAG.height].map(Math.round).join(" ")}
      width={Math.round(box.width)}
      role="img"
      aria-label="Map of the effect of each change"
    >
      <MapDoors plan={plan} />
      {[...plan.rooms].map(([id, room]) => (
        <g key={id} transform={`translate(${pair(room)})`}>
          <rect
            className="floor"
            x={-ROOM_WIDTH / 2}
            y={-height / 2}
            width={ROOM_WIDTH}
            height={height}
            rx={shape.radius}
          />
          <text className="room-name" y={20 - height / 2} {...lettering(room.place.name, TAG.width, 13)} />
          <RoomTags effects={effects.filter(({ place }) => place === id)} top={35 - height / 2} />
        </g>
      ))}
      {plan.doors.map(({ link, sign }) => {
        const effect = effects.find((effect) => effect.link === link.id);
        return effect && <Tag key={link.id} effect={effect} at={{ x: sign.x, y: sign.y + TAG.height + 4 }} />;
      })}
    </svg>
  );
}

/** The largest effects in a room, from `top` down. If they do not all fit, the last line counts the rest. */
function RoomTags({ effects, top }: { effects: readonly Effect[]; top: number }): ReactElement {
  const shown = effects.length > TAGS_A_ROOM ? effects.slice(0, TAGS_A_ROOM - 1) : effects;
  const yOf = (row: number): number => top + row * (TAG.height + TAG.gap);
  return (
    <>
      {shown.map((effect, row) => (
        <Tag key={effect.summary.ablated} effect={effect} at={{ x: 0, y: yOf(row) }} />
      ))}
      {shown.length < effects.length && (
        <text className="room-name" y={yOf(shown.length) + 4} fontSize={11}>
          {`and ${grouped(effects.length - shown.length)} more`}
        </text>
      )}
    </>
  );
}

function Tag({ effect: { summary, contrast, name }, at }: { effect: Effect; at: Point }): ReactElement {
  const width = name === undefined ? DOOR_TAG_WIDTH : TAG.width;
  const text = name === undefined ? byText(contrast) : `${byText(contrast)} ${name}`;
  // A wide map is scaled down, so lettering is large wherever that cuts no name.
  const large = lettering(text, width - 8, 13);
  return (
    <g className={`effect ${toneOf(contrast)}`} transform={`translate(${pair(at)})`}>
      <title>{`${summary.change}: ${byText(contrast)}, ${verdictText(contrast, summary.runs)}`}</title>
      <rect x={-width / 2} y={-TAG.height / 2} width={width} height={TAG.height} rx={TAG.height / 2} />
      <text y="4" {...(large.children === text ? large : lettering(text, width - 8, 11))} />
    </g>
  );
}

function toneOf({ verdict, by }: Contrast): string {
  if (verdict !== "clear") return "unclear";
  return by > 0 ? "higher" : "lower";
}
