import type { Scene } from "../../../../core/scene.js";
import { counted, grouped } from "../../../../core/words.js";
import type { Positions } from "../../../layout/layout.js";
import { clamped, type Size } from "../line.js";
import { drawBoard } from "./board.js";
import { Canvas, centreOf, type Drawing, type MapPicture, type Point, type Rect } from "./canvas.js";
import { type BoxPlan, drawFloor, planFloor } from "./floor-plan.js";
import { drawRaster } from "./raster.js";
import { paintSignals, signalCaption, withSignals } from "./signals.js";
import { drawSketch } from "./sketch.js";
import { snappedLayout } from "./snap.js";

/** About as many places as so much room can show. A square takes far less of it than a box. */
export function placesFor({ width, height }: Size, shape: Scene["shape"]): number {
  const cells = width * height;
  return shape === "grid" ? clamped(cells >> 1, 400, 5000) : clamped(cells >> 6, 32, 120);
}

/** Draws scene after scene. It remembers where places were and where it was looking, so that the map holds still. */
export class MapView {
  private layout: Positions = new Map();
  private planned?: { readonly key: string; readonly plan: BoxPlan };
  private corner?: Point;

  /** The picture is no larger than `room`, and has `focus` in sight. */
  draw(scene: Scene, room: Size, focus: number | undefined = scene.focus): MapPicture {
    if ((scene.places.length === 0 && !scene.raster) || room.width < 1 || room.height < 1)
      return { width: 0, height: 0, lines: [], caption: "" };
    if (scene.raster) return withSignals(drawRaster(scene.raster, room), scene.raster, scene.signals);
    const drawing = this.drawingOf(scene, room);
    const window = this.windowOn(drawing, room, focus);
    const canvas = new Canvas(window);
    drawing.paint(canvas);
    paintSignals(canvas, scene.signals ?? [], drawing);
    const { width, height } = window;
    return { width, height, lines: canvas.lines, caption: captionOf(scene, drawing, window) };
  }

  /** Where the places of a scene are drawn, in units of about one place. */
  layoutOf(scene: Scene): Positions {
    if (scene.shape === "grid") return new Map(scene.places.map(({ id, at: [x, y] = [id, 0] }) => [id, { x, y }]));
    this.layout = snappedLayout(scene, this.layout);
    return this.layout;
  }

  private drawingOf(scene: Scene, room: Size): Drawing {
    if (scene.shape === "grid") return drawBoard(scene, this.layoutOf(scene), room);
    return drawSketch(scene, room) ?? drawFloor(scene, this.planOf(scene, room));
  }

  private planOf(scene: Scene, room: Size): BoxPlan {
    const places = scene.places.map(({ id, name }) => [id, name]);
    const key = JSON.stringify([room, places, scene.links.map(({ id, to }) => [id, to])]);
    if (this.planned?.key !== key) this.planned = { key, plan: planFloor(scene, this.layoutOf(scene), room) };
    return this.planned.plan;
  }

  private windowOn({ bounds, rects }: Drawing, room: Size, focus: number | undefined): Rect {
    const width = Math.min(room.width, bounds.width);
    const height = Math.min(room.height, bounds.height);
    const target = centreOf(rects.get(focus ?? -1) ?? bounds);
    // The window moves only when the focus comes near its edge.
    const follow = (start: number | undefined, length: number, at: number): number =>
      start !== undefined && Math.abs(start + length / 2 - at) <= length / 4 ? start : at - Math.floor(length / 2);
    this.corner = {
      x: clamped(follow(this.corner?.x, width, target.x), bounds.x, bounds.x + bounds.width - width),
      y: clamped(follow(this.corner?.y, height, target.y), bounds.y, bounds.y + bounds.height - height),
    };
    return { ...this.corner, width, height };
  }
}

function captionOf(scene: Scene, { bounds, linksLeftOut }: Drawing, window: Rect): string {
  const arrows = [
    window.x > bounds.x ? "←" : "",
    window.y > bounds.y ? "↑" : "",
    window.y + window.height < bounds.y + bounds.height ? "↓" : "",
    window.x + window.width < bounds.x + bounds.width ? "→" : "",
  ].join("");
  return [
    signalCaption(scene.signals),
    arrows && `more ${arrows}`,
    scene.totalPlaces && `part of ${grouped(scene.totalPlaces)} places`,
    linksLeftOut && `${counted(linksLeftOut, "link")} not drawn`,
  ]
    .filter(Boolean)
    .join(" · ");
}
