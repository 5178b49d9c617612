// What a page is told besides plain reports: commands by name, and the story that leads up to any tick.
import { actionsOf } from "../../core/scene.js";
import { witnessed } from "./reporter.js";
import type { Session } from "./session.js";
import type { PageReport, Report } from "./stage.js";

const MAX_STEPS_RETOLD = 300;
/** Creatures times steps. A crowded world is retold from nearer by. */
const RETELLING_WORK = 300_000;
const NEARBY_PLACES = 64;

/** What the player's scene calls a command, if it offers it now. */
export function labelOf({ run, remote }: Session, command: string): string | undefined {
  if (!remote || !run.isIn()) return undefined;
  const scene = run.game.telling.scene(run.world, "player", { maxPlaces: NEARBY_PLACES });
  const attempts = [...scene.places, ...scene.links, ...scene.tokens].flatMap(({ attempt }) => attempt ?? []);
  const actions = [...actionsOf(scene), ...attempts];
  const exact = actions.find((action) => action.command === command);
  const [verb, ...rest] = command.split(" ");
  const picking = actions.find((action) => action.picks && action.command === verb);
  const picked = rest.slice(picking?.picks?.counted ? 1 : 0).join(", ");
  return exact?.label ?? picking?.label.replace(/\.*$/, `: ${picked}`);
}

/** Plays the next step that needs no command, and reports it. */
export async function toldTick(session: Session): Promise<PageReport> {
  const { history, run } = session;
  const next = history.moveAt(history.position);
  const command = session.remote && next.kind === "tick" && !next.idle ? next.command : undefined;
  const label =
    command === undefined ? undefined : labelOf(session, run.game.commands.spell(run.world, run.player, command));
  const report = session.reportStep(await session.tick());
  return label === undefined ? report : { ...report, label };
}

/** Goes to a position by way of the last steps before it, and reports those. */
export async function retell(session: Session, position: number): Promise<PageReport[]> {
  const { history, run } = session;
  const steps = Math.min(MAX_STEPS_RETOLD, Math.ceil(RETELLING_WORK / run.cast.size));
  await history.goTo(Math.max(0, position - steps));
  const reports: PageReport[] = history.position === 0 ? [session.report(null, true, session.opening())] : [];
  while (history.position < position) reports.push(await toldTick(session));
  return reports.map((report, i) => ({ ...report, opens: i === 0, past: "retold" }));
}

/** The report of a jump along the timeline, with the events of the step on which it landed. */
export function jumped(session: Session, report: Report): PageReport {
  return { ...report, past: "jumped", events: witnessed(session.run, session) };
}

/** What a page is told first. A run that was resumed has a story already. */
export async function storySoFar(session: Session, first: Report): Promise<PageReport[]> {
  const { position } = session.history;
  return position === 0 ? [{ ...first, opens: true }] : [...(await retell(session, position)), jumped(session, first)];
}
