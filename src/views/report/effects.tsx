import type { ReactElement } from "react";
import type { Scene } from "../../core/scene.js";
import type { Contrast } from "../../tools/stress/summary/difference.js";
import { byText, type RowContrast, verdictText } from "../../tools/stress/text/differences.js";
import { floorPlan } from "../layout/floor-plan.js";
import { type Point, pair } from "../layout/geometry.js";
import { layOut } from "../layout/layout.js";
import { lettering } from "../layout/lettering.js";
import { MapDoors } from "./map-doors.js";
import { openingScene, type ReportPart } from "./parts.js";
import { MAX_LABELLED_ROOMS } from "./tallies.js";

const TAG = { width: 112, height: 18, gap: 2 };
const DOOR_TAG_WIDTH = 62;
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
        clear difference.{scene.totalPlaces !== undefined && " This is only the part of the map around the start."}
      </p>
      <EffectMap scene={scene} effects={effects} />
    </section>
  );
}

function EffectMap({ scene, effects }: { scene: Scene; effects: readonly Effect[] }): ReactElement {
  const plan = floorPlan(scene, layOut(scene.places, scene.links));
  const { shape, box } = plan;
  const { width, height } = shape;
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
          <rect className="floor" x={-width / 2} y={-height / 2} width={width} height={height} rx={shape.radius} />
          <text className="room-name" y={20 - height / 2} {...lettering(room.place.name, width - 8, 13)} />
          {effects
            .filter(({ place }) => place === id)
            .slice(0, TAGS_A_ROOM)
            .map((effect, row) => (
              <Tag
                key={effect.summary.ablated}
                effect={effect}
                at={{ x: 0, y: 35 - height / 2 + row * (TAG.height + TAG.gap) }}
              />
            ))}
        </g>
      ))}
      {plan.doors.map(({ link, sign }) => {
        const effect = effects.find((effect) => effect.link === link.id);
        return effect && <Tag key={link.id} effect={effect} at={{ x: sign.x, y: sign.y + TAG.height + 4 }} />;
      })}
    </svg>
  );
}

function Tag({ effect: { summary, contrast, name }, at }: { effect: Effect; at: Point }): ReactElement {
  const width = name === undefined ? DOOR_TAG_WIDTH : TAG.width;
  const text = name === undefined ? byText(contrast) : `${byText(contrast)} ${name}`;
  return (
    <g className={`effect ${toneOf(contrast)}`} transform={`translate(${pair(at)})`}>
      <title>{`${summary.change}: ${byText(contrast)}, ${verdictText(contrast, summary.runs)}`}</title>
      <rect x={-width / 2} y={-TAG.height / 2} width={width} height={TAG.height} rx={TAG.height / 2} />
      <text y="4" {...lettering(text, width - 8, 11)} />
    </g>
  );
}

function toneOf({ verdict, by }: Contrast): string {
  if (verdict !== "clear") return "unclear";
  return by > 0 ? "higher" : "lower";
}
