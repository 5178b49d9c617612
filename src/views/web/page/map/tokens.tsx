import { memo, type NamedExoticComponent } from "react";
import { groupBy } from "../../../../core/group-by.js";
import type { Figures, Token } from "../../../../core/scene.js";
import type { MapPlan, RoomShape } from "../../../layout/floor-plan.js";
import { type Box, isInside, type Point } from "../../../layout/geometry.js";
import { lettering } from "../../../layout/lettering.js";
import { figureNamed } from "./drawing.js";
import { Mark } from "./mark.js";
import type { Marker } from "./things.js";

const MAX_IN_A_ROOM = 10;
const MAX_GLIDING = 250;
/** Of a token at its natural size. */
const [WIDTH_PX, HEIGHT_PX] = [31, 38];
/** Two tokens stand further apart than more do, to leave room for their names. */
const PAIR_GAP_PX = 56;
const KIND_ORDER: readonly Token["kind"][] = ["player", "friend", "foe", "hazard", "goal", "item"];

interface Props {
  tokens: readonly Token[];
  figures: Figures | undefined;
  plan: MapPlan;
  sight: Box;
  far: boolean;
  mark: Marker;
}

interface Spot extends Point {
  readonly scale: number;
}

/** Creatures and things, each in its spot in its room. A change of spot is a CSS transition, so they glide. */
export const Tokens: NamedExoticComponent<Props> = memo(({ tokens, figures, plan, sight, far, mark }) => {
  const drawn: { token: Token; spot: Spot; count: number }[] = [];
  const crowds: { place: number; spot: Spot; more: number }[] = [];
  const ordered = tokens.toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  for (const [place, present] of groupBy(ordered, (token) => token.place)) {
    const room = plan.rooms.get(place);
    if (room === undefined || !isInside(room, sight)) continue;
    const count = Math.min(present.length, far ? 1 : MAX_IN_A_ROOM);
    const more = far || count === present.length ? 0 : present.length - count + 1;
    for (const [i, token] of present.slice(0, count).entries()) {
      const spot = far ? { x: room.x, y: room.y, scale: 1 } : spotOf(room, plan.shape, i, count);
      if (more > 0 && i === count - 1) crowds.push({ place, spot, more });
      else drawn.push({ token, spot, count });
    }
  }
  // An element that is moved within the document loses its transition, so the order must not depend on the room.
  drawn.sort((a, b) => (a.token.id < b.token.id ? -1 : 1));
  const [square, plate] = [plan.shape.kind === "square", plan.shape.kind === "plate"];
  const farScale = `max(2.4, var(--unzoom) * ${drawn.length > MAX_GLIDING ? 0.25 : 0.5})`;
  return (
    <g className={drawn.length > MAX_GLIDING ? undefined : "gliding"}>
      {drawn.map(({ token, spot, count }) => {
        const { id, name, note, kind, creature } = token;
        const figure = figureNamed(figures, token.figure);
        const named = !far && (square ? count === 1 && (creature !== undefined || !figure) : plate && count <= 2);
        const scale = !far ? spot.scale : kind === "player" ? "calc(0.7 * var(--unzoom))" : farScale;
        const width = (count === 1 ? plan.shape.width - 4 : PAIR_GAP_PX - 2) / spot.scale;
        const caption = named && lettering(name, width, square ? 8 : 9, tellingWord(token));
        const shown = caption ? caption.children : "";
        return (
          <g key={id}>
            <title>{[name, note].filter(Boolean).join("\n")}</title>
            <g
              style={{ translate: `${spot.x}px ${spot.y}px`, scale }}
              {...mark({ kind: "token", id }, figure ? shown : token.glyph + shown, "token", kind)}
            >
              <ellipse className="halo" rx="16" ry="20" />
              <Mark token={token} figures={figures} />
              {square && kind === "player" && <path className="you" d="M-5,-27h10l-5,6.5z" />}
              {caption && <text className="token-name" y={square ? 26.5 : 28} {...caption} />}
            </g>
          </g>
        );
      })}
      {crowds.map(({ place, spot, more }) => (
        <text key={place} className="crowd" x={spot.x} y={spot.y + 4}>
          +{more}
        </text>
      ))}
    </g>
  );
});

/** What stands for a name that does not fit: "brass" of a key, and "Holt" of Sergeant Holt. */
function tellingWord({ name, kind }: Token): string {
  return name.split(" ").at(kind === "item" ? 0 : -1) as string;
}

/** One or two centred rows below the room's name, made smaller as the room fills. */
function spotOf(room: Point, { kind, width }: RoomShape, index: number, count: number): Spot {
  const rows = count > (kind === "plate" ? 5 : 3) ? 2 : 1;
  const perRow = Math.ceil(count / rows);
  const largest = rows === 2 ? 0.8 : { square: 1.55, plate: 1.12, disc: 1.15 }[kind];
  const scale = Math.min(largest, (width - 4) / (perRow * WIDTH_PX));
  const row = Math.floor(index / perRow);
  const inRow = Math.min(perRow, count - row * perRow);
  const gap = kind === "plate" && count === 2 ? PAIR_GAP_PX : WIDTH_PX * scale;
  const lift = { square: -3, plate: count > 2 ? 11 : 5, disc: 10 }[kind];
  return {
    x: room.x + ((index % perRow) - (inRow - 1) / 2) * gap,
    y: room.y + lift + (row - (rows - 1) / 2) * HEIGHT_PX * scale,
    scale,
  };
}
