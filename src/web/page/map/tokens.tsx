import { memo, type NamedExoticComponent } from "react";
import type { Token } from "../../../core/scene.js";
import type { FloorPlan, RoomShape } from "../../drawing/floor-plan.js";
import { type Box, isInside, type Point } from "../../drawing/geometry.js";
import { shortened } from "../../drawing/ground.js";
import type { Send } from "../use-stage.js";
import { Mark } from "./mark.js";
import { actionable, tooltip } from "./pressable.js";

const MAX_IN_A_ROOM = 10;
const MAX_GLIDING = 250;
const TOKEN_PX = 29;
const KIND_ORDER: readonly Token["kind"][] = ["player", "friend", "foe", "hazard", "goal", "item"];

interface Props {
  tokens: readonly Token[];
  plan: FloorPlan;
  sight: Box;
  far: boolean;
  inspected: number | undefined;
  send: Send;
}

interface Spot extends Point {
  readonly scale: number;
}

/** Creatures and things, each in its spot in its room. A change of spot is a CSS transition, so they glide. */
export const Tokens: NamedExoticComponent<Props> = memo(({ tokens, plan, sight, far, inspected, send }) => {
  const drawn: { token: Token; spot: Spot; alone: boolean }[] = [];
  const crowds: { place: number; spot: Spot; more: number }[] = [];
  for (const [place, present] of byPlace(tokens)) {
    const room = plan.rooms.get(place);
    if (room === undefined || !isInside(room, sight)) continue;
    const count = Math.min(present.length, far ? 1 : MAX_IN_A_ROOM);
    const more = far || count === present.length ? 0 : present.length - count + 1;
    for (const [i, token] of present.slice(0, count).entries()) {
      const spot = far ? { x: room.x, y: room.y, scale: 2.4 } : spotOf(room, plan.shape, i, count);
      if (more > 0 && i === count - 1) crowds.push({ place, spot, more });
      else drawn.push({ token, spot, alone: count === 1 });
    }
  }
  // An element that is moved within the document loses its transition, so the order must not depend on the room.
  drawn.sort((a, b) => (a.token.id < b.token.id ? -1 : 1));
  return (
    <g className={drawn.length > MAX_GLIDING ? undefined : "gliding"}>
      {drawn.map(({ token, spot, alone }) => {
        const { id, name, note, kind, glyph, creature, actions } = token;
        // The inspector's list of creatures is the keyboard's way to the same end.
        const inspect = creature === undefined ? undefined : () => send({ type: "inspect", creature });
        const beneath = creature === undefined ? plan.rooms.get(token.place)?.place.actions : undefined;
        return (
          <g
            key={id}
            className={creature === undefined ? "token" : "token creature"}
            style={{
              translate: `${spot.x}px ${spot.y}px`,
              scale: far && kind === "player" ? "var(--unzoom)" : spot.scale,
            }}
            onClickCapture={inspect}
            {...(actionable(actions, send) ?? { onClick: actionable(beneath, send)?.onClick })}
          >
            <title>{tooltip([name, note], actions)}</title>
            {creature !== undefined && creature === inspected && <circle className="halo" r="17.5" />}
            <Mark kind={kind} glyph={glyph} />
            {plan.shape.kind === "square" && alone && !far && (
              <text className="token-name" y="24.5">
                {shortened(name, 14)}
              </text>
            )}
          </g>
        );
      })}
      {crowds.map(({ place, spot, more }) => (
        <text key={place} className="crowd" x={spot.x - 8} y={spot.y + 3}>
          +{more}
        </text>
      ))}
    </g>
  );
});

function byPlace(tokens: readonly Token[]): Map<number, Token[]> {
  const groups = new Map<number, Token[]>();
  for (const token of tokens.toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind))) {
    const group = groups.get(token.place) ?? [];
    groups.set(token.place, group);
    group.push(token);
  }
  return groups;
}

/** One or two centred rows below the room's name, made smaller as the room fills. */
function spotOf(room: Point, { kind, width }: RoomShape, index: number, count: number): Spot {
  const square = kind === "square";
  const rows = count > (kind === "plate" ? 5 : 3) ? 2 : 1;
  const perRow = Math.ceil(count / rows);
  const largest = square ? 1.75 : rows === 1 ? 1 : 0.68;
  const scale = Math.min(largest, (width - 6) / (perRow * TOKEN_PX));
  const row = Math.floor(index / perRow);
  const inRow = Math.min(perRow, count - row * perRow);
  return {
    x: room.x + ((index % perRow) - (inRow - 1) / 2) * TOKEN_PX * scale,
    y: room.y + (square ? -6 : 11) + (row - (rows - 1) / 2) * TOKEN_PX * scale,
    scale,
  };
}
