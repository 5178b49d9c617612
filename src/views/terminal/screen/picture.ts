import type { Frame, Status } from "../../../match/protocol.js";
import { choiceBar, commandBar, moveBar, titleBar } from "./bars.js";
import { castList, castTable, creaturesOf } from "./cast.js";
import type { Typing } from "./command-line.js";
import { helpLines, keyHints } from "./keys.js";
import { clamped, clipped, fitted, flowed, type Line, padded, rule, type Size, span } from "./line.js";
import type { Log, Subject } from "./log.js";
import type { MapPicture, Point } from "./map/canvas.js";
import { isNumbered } from "./map/labels.js";
import type { MapView } from "./map/map-view.js";
import { rasterLegend } from "./map/raster.js";
import { type KeyMove, takesDigits } from "./moves.js";
import type { Sparklines } from "./sparklines.js";

/** All that is on the screen at one moment. */
export interface Moment {
  readonly status: Status;
  readonly frame: Frame;
  readonly log: Log;
  readonly map: MapView;
  readonly sparklines?: Sparklines;
  /** Present while one key makes a move. */
  readonly moves?: readonly KeyMove[];
  /** Present while there is a command line. */
  readonly typing?: Typing;
  /** The id of the token to keep in sight. */
  readonly followed?: string;
  /** Set while the log tells only of the followed creature. */
  readonly subject?: Subject;
  readonly showsHelp?: boolean;
  /** The user stopped the clock. Otherwise a stopped clock in play waits for a command. */
  readonly holding?: boolean;
  /** Takes the place of the key hints. */
  readonly message?: string;
}

interface Picture {
  /** One for each row of the screen, and none wider than it. */
  readonly lines: readonly Line[];
  readonly cursor?: Point;
}

const GUTTER = 2;
/** Below these there is no room for a map, for two panes side by side, or for the keys of moves. */
const LEAST = { bodyHeight: 7, splitWidth: 56, heightForKeys: 12 };

export function compose(moment: Moment, { width, height }: Size): Picture {
  const { status, typing } = moment;
  const command = typing && commandBar(status, typing, remarkOn(moment), width);
  const keys = command && height >= LEAST.heightForKeys ? keyRows(moment, width, command.lines.length) : [];
  const foot = [...(command?.lines ?? []), lastLine(moment, width)].slice(-height);
  const head = [titleBar(status, width)].slice(0, height - foot.length);
  const body = { width, height: height - head.length - foot.length };
  return {
    lines: [...head, ...padded(bodyLines(moment, body, keys), body.height), ...foot].map((line) =>
      clipped(line, width),
    ),
    cursor: command && { x: command.cursor, y: Math.max(0, height - 2) },
  };
}

function remarkOn({ status, holding, moves }: Moment): string {
  if (moves === undefined) return "";
  return status.clocked && status.paused && !holding ? "the clock waits for you" : "or type a command";
}

/** They keep their height, so that the map holds still. A long prompt takes their place. */
function keyRows({ frame, moves }: Moment, width: number, promptRows: number): Line[] {
  const rows = Math.max(0, (frame.scene.shape === "graph" && takesDigits(frame.scene) ? 3 : 2) - promptRows);
  return moveBar(moves ?? [], width, rows);
}

function lastLine({ status, typing, message }: Moment, width: number): Line {
  if (typing !== undefined && typing.choices.length > 0) return choiceBar(typing);
  return message === undefined ? keyHints(typing !== undefined, status, width) : [span(message, "notice")];
}

function bodyLines(moment: Moment, size: Size, keys: readonly Line[]): Line[] {
  const { width } = size;
  const height = size.height - keys.length;
  if (moment.showsHelp) return [rule("Keys", width), ...helpLines(moment.typing !== undefined, moment.status)];
  if (height < LEAST.bodyHeight) return moment.log.page(size, moment.status.tick, moment.subject).lines;
  // Boards and numbered rooms are about as tall as they are wide. Named rooms need all the width there is.
  const { scene } = moment.frame;
  const squarish =
    scene.raster !== undefined || (scene.places.length > 0 && (scene.shape === "grid" || isNumbered(scene)));
  const arrange = squarish && width >= LEAST.splitWidth ? sideBySide : stacked;
  const { around, logSize, logTitle } = arrange(moment, { width, height });
  // An answer such as `help` stops the clock so that it can be read, and gets the whole screen if it needs it.
  const reading =
    (moment.status.paused || !moment.status.clocked) &&
    moment.log.overflows({ ...logSize, height: logSize.height - 1 });
  if (reading) return logLines(moment, size, "Esc shows the map");
  return [...padded(around(logLines(moment, logSize, logTitle)), height), ...keys];
}

interface Arrangement {
  readonly logSize: Size;
  readonly logTitle: string;
  /** The whole body, given the log's lines. */
  around(log: Line[]): Line[];
}

/** The map on the left; the status, the creatures and the log on the right. */
function sideBySide(moment: Moment, { width, height }: Size): Arrangement {
  const room = { width: Math.floor(width * 0.58), height: height - 1 };
  const map = drawMap(moment, room);
  const mapWidth = moment.frame.scene.shape === "grid" ? Math.max(map.width, Math.floor(width / 3)) : room.width;
  const side = width - mapWidth - GUTTER;
  const status = statusLines(moment, { width: side, height: height >> 2 }, height >> 2);
  const cast = castSection(moment, { width: side, height: (height - status.length) >> 1 });
  const above = [...(status.length > 0 ? [rule("", side), ...status] : []), ...cast];
  const mapLines = [rule(map.caption, mapWidth), ...centred(map, { ...room, width: mapWidth })];
  return {
    logSize: { width: side, height: height - above.length },
    logTitle: logName(moment),
    around: (log) => beside(mapLines, mapWidth, [...above, ...log]),
  };
}

/** The map on top; the creatures and the log below it. */
function stacked(moment: Moment, { width, height }: Size): Arrangement {
  const status = statusLines(moment, { width, height: height >> 3 }, height >> 4);
  const free = height - status.length;
  const map = drawMap(moment, { width, height: free - clamped(Math.round(free * 0.42), 3, 16) });
  const top = [...status, ...centred(map, { width, height: map.height })];
  const lower = free - map.height;
  const logTitle = map.caption === "" ? logName(moment) : `${logName(moment)} ─ map: ${map.caption}`;
  const castSize = { width: clamped(Math.floor(width * 0.38), 26, 60), height: lower };
  if (showsCast(moment) && width >= LEAST.splitWidth && creaturesOf(moment.frame).length < lower) {
    const logSize = { width: width - castSize.width - GUTTER, height: lower };
    const cast = castSection(moment, castSize);
    return { logSize, logTitle, around: (log) => [...top, ...beside(cast, castSize.width, log)] };
  }
  const table = showsCast(moment) ? castTable(moment.frame, { width, height: lower >> 1 }, moment.followed) : [];
  const logSize = { width, height: lower - table.length };
  return { logSize, logTitle, around: (log) => [...top, ...table, ...log] };
}

function drawMap({ map, frame: { scene }, followed, moves }: Moment, room: Size): MapPicture {
  // A door that can be used shows its number, which would be taken for a key while digits make moves.
  const links = moves === undefined ? scene.links : scene.links.map((link) => ({ ...link, actions: undefined }));
  return map.draw({ ...scene, links }, room, scene.tokens.find((token) => token.id === followed)?.place);
}

/** The game's own status, and then its metrics. */
function statusLines(
  { frame: { scene }, sparklines, status }: Moment,
  { width, height }: Size,
  metricRows: number,
): Line[] {
  const own = scene.status.filter((text) => metricRows === 0 || !sparklines?.shows(text));
  const items = [...own.map((text) => [span(text)]), ...(scene.raster ? rasterLegend(scene.raster) : [])];
  return [
    ...flowed(items, width).slice(0, height),
    ...(sparklines?.lines({ width, height: metricRows }, status.tick) ?? []),
  ];
}

/** Not for a player who may look inside nobody: the log then has the room, and says who is here. */
function showsCast({ frame, typing }: Moment): boolean {
  return typing === undefined ? creaturesOf(frame).length > 0 : frame.creatures.some(({ state }) => state !== "");
}

function castSection(moment: Moment, { width, height }: Size): Line[] {
  if (height < 2 || !showsCast(moment)) return [];
  return [rule("Creatures", width), ...castList(moment.frame, { width, height: height - 1 }, moment.followed)];
}

function logName({ subject }: Moment): string {
  return subject === undefined ? "Events" : `Events of ${subject.name}`;
}

function logLines({ log, status, subject }: Moment, { width, height }: Size, title: string): Line[] {
  const { lines, below } = log.page({ width, height: height - 1 }, status.tick, subject);
  return [rule(below === 0 ? title : `${title} ─ PgDn: ${below} more`, width), ...lines];
}

function centred(map: MapPicture, room: Size): Line[] {
  const indent = span(" ".repeat((room.width - map.width) >> 1));
  return [...padded([], (room.height - map.height) >> 1), ...map.lines.map((line) => [indent, ...line])];
}

function beside(left: readonly Line[], leftWidth: number, right: readonly Line[]): Line[] {
  const rows = padded(left, Math.max(left.length, right.length));
  return rows.map((line, row) => [...fitted(line, leftWidth), span(" ".repeat(GUTTER)), ...(right[row] ?? [])]);
}
