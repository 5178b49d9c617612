import { type Action, actionsOf, type Landmark, type Scene, type Token } from "../../core/scene.js";
import type { Picked } from "../../match/picked.js";
import type { Frame, Inspection } from "../../match/protocol.js";
import type { RemoteSeat } from "../../match/remote.js";
import { Miniature } from "./overview.js";
import type { Overview, Update } from "./protocol.js";
import type { SeriesKeeper } from "./series.js";
import { optionsShown } from "./settings.js";
import type { Story } from "./story.js";
import type { WinKeeper } from "./win-keeper.js";

const WHOLE_WORLD_PLACES = 2000;
/** Smaller than a whole world may be, because a neighbourhood is laid out again whenever it moves. */
const NEIGHBOURHOOD_PLACES = 300;
/** A world with more places than this has an overview, which is made from no more than the second number. */
const [SMALL_WORLD_PLACES, OVERVIEW_PLACES] = [100, 40_000];
const MAX_TOKENS = 4000;
const MAX_LISTED_CREATURES = 60;
const MAX_DECISIONS = 50;
const MAX_FOUND = 60;
const MAX_LOCK_SPANS = 160;

/** What every page of a seat is told alike. */
export interface Chronicle {
  readonly story: Story;
  readonly series: SeriesKeeper;
  readonly wins: WinKeeper;
  /** Why the seat has stopped for good. */
  failure: string | null;
}

/** Makes one page's updates, and remembers what that page is looking at and has been sent. */
export class Updates {
  /** The creature that the page asked to look inside. */
  creature: number | undefined;
  answered = 0;
  refusal: string | undefined;
  private picked: readonly Picked[] = [];
  private around: number | undefined;
  private followed: Landmark | undefined;
  private scene: Scene | undefined;
  private found: readonly Landmark[] = [];
  private miniature: { readonly of: string; readonly drawn: Miniature } | undefined;
  private maxPlaces = WHOLE_WORLD_PLACES;
  private lastSerial = -1;
  private gamesBefore = 0;
  private readonly sent = { places: "", links: "", figures: "", series: "" };

  constructor(
    private readonly seat: RemoteSeat,
    private readonly chronicle: Chronicle,
  ) {}

  /** Only a place that the page was shown will do, so that a player cannot look where they have not been. */
  centre(place: number | null, creature?: number): void {
    const { scene, found, miniature } = this;
    const shown = [
      ...(scene?.places.map(({ id }) => id) ?? []),
      ...found.map((landmark) => landmark.place),
      ...(miniature?.drawn.spots.map(([id]) => id) ?? []),
    ];
    this.around = shown.find((id) => id === place);
    this.followed = creature === undefined ? undefined : found.find((landmark) => landmark.creature === creature);
  }

  pick(square: number): void {
    const picked = this.seat.frames.pick(square);
    if (picked.length > 0) this.picked = picked;
    this.creature = picked.at(0)?.creature ?? this.creature;
  }

  search(text: string): readonly Landmark[] {
    const search = text.trim().toLowerCase();
    const scene = this.seat.frames.survey({ maxPlaces: this.maxPlaces, around: this.around, search });
    this.found = (scene === undefined ? [] : landmarksIn(scene, search)).slice(0, MAX_FOUND);
    return this.found;
  }

  /** Whether the scene, as it is now, still offers what was clicked. */
  offers({ label, command }: Pick<Action, "label" | "command">): boolean {
    const { scene } = this.frame();
    const own = [...scene.places, ...scene.links, ...scene.tokens].flatMap(({ actions = [], attempt }) =>
      attempt ? [attempt, ...actions] : actions,
    );
    return [...own, ...actionsOf(scene)].some((action) => action.label === label && action.command === command);
  }

  next(): Update {
    const { story, series, wins, failure } = this.chronicle;
    const status = this.seat.status;
    if (status.gamesBefore !== this.gamesBefore) this.lookAfresh();
    this.gamesBefore = status.gamesBefore;
    this.follow();
    const { scene, creatures, tick, outcome } = this.frame();
    this.scene = scene;
    const log = story.after(this.lastSerial);
    const logRestarts = story.restartedAfter >= this.lastSerial;
    this.lastSerial = log.at(-1)?.serial ?? Math.max(this.lastSerial, story.restartedAfter + 1);
    return {
      type: "update",
      status: { ...status, tick, outcome },
      digest: story.digest,
      win: outcome === null ? undefined : wins.win,
      failure: failure ?? this.seat.broken ?? null,
      scene: {
        ...scene,
        places: this.ifChanged("places", scene.places) && scene.places,
        links: this.ifChanged("links", scene.links) && scene.links,
        figures: this.ifChanged("figures", scene.figures) && scene.figures,
        tokens: mostImportant(scene.tokens),
        found: undefined,
      },
      creatures: creatures.slice(0, MAX_LISTED_CREATURES),
      inspected: this.inspect(creatures, tick),
      lockSpans: this.seat.frames.lockSpans().slice(-MAX_LOCK_SPANS),
      log,
      logRestarts,
      answered: this.answered,
      ...optionsShown(this.seat),
      refusal: this.refusal,
      around: this.around,
      overview: this.overview(scene, `${status.gamesBefore} ${status.revealed}`),
      series: this.ifChanged("series", series.version) && series.upTo(status.lastTick),
    };
  }

  private lookAfresh(): void {
    this.around = undefined;
    this.followed = undefined;
    this.picked = [];
    this.maxPlaces = WHOLE_WORLD_PLACES;
  }

  /** Moves the neighbourhood to where the followed creature is, as far as the viewer knows. */
  private follow(): void {
    const { followed, around } = this;
    if (followed === undefined) return;
    const search = followed.name.toLowerCase();
    const scene = this.seat.frames.survey({ maxPlaces: NEIGHBOURHOOD_PLACES, around, search });
    const now = scene && landmarksIn(scene, search).find(({ creature }) => creature === followed.creature);
    this.around = now?.place ?? around;
  }

  private frame(): Frame {
    const frame = this.seat.frames.frame({ maxPlaces: this.maxPlaces, around: this.around, search: "" }, this.picked);
    if (frame.scene.totalPlaces === undefined || this.maxPlaces === NEIGHBOURHOOD_PLACES) return frame;
    this.maxPlaces = NEIGHBOURHOOD_PLACES;
    return this.frame();
  }

  private overview(scene: Scene, world: string): Overview | undefined {
    const total = scene.totalPlaces ?? scene.places.length;
    if (total <= SMALL_WORLD_PLACES) return undefined;
    const of = `${world} ${total}`;
    const whole = this.miniature?.of !== of && this.seat.frames.survey({ maxPlaces: OVERVIEW_PLACES, scattered: true });
    if (whole) this.miniature = { of, drawn: new Miniature(whole) };
    if (this.miniature === undefined) return undefined;
    const { drawn } = this.miniature;
    const middle = scene.places.filter(({ id }) => id === (this.around ?? scene.focus));
    const marks = drawn.marks([
      ...landmarksIn(scene, "").toReversed(),
      ...middle.map(({ id, at }) => ({ kind: "place", place: id, at }) as const),
    ]);
    return { spots: whole ? drawn.spots : undefined, marks };
  }

  private inspect(creatures: readonly Inspection[], tick: number): Update["inspected"] {
    const creature =
      creatures.find((each) => each.creature === this.creature) ??
      creatures.find((each) => each.state !== "") ??
      creatures.at(0);
    if (creature === undefined) return null;
    const { frames } = this.seat;
    const history = frames.historyOf(creature.creature, tick).slice(-MAX_DECISIONS);
    return { creature, diagram: frames.diagram(creature.behaviour) ?? null, history };
  }

  private ifChanged(name: keyof Updates["sent"], part: unknown): true | undefined {
    const text = JSON.stringify(part);
    if (text === this.sent[name]) return undefined;
    this.sent[name] = text;
    return true;
  }
}

/** A game that does not search its own world is searched as far as its scene goes. */
function landmarksIn({ found, tokens, places }: Scene, search: string): readonly Landmark[] {
  if (found !== undefined) return found;
  const all: Landmark[] = [
    ...tokens.map(({ name, kind, place, creature }) => ({ name, kind, place, creature })),
    ...(search === "" ? [] : places.map(({ name, id }) => ({ name, kind: "place", place: id }) as const)),
  ];
  return all.filter(({ name }) => name.toLowerCase().includes(search)).slice(0, MAX_FOUND);
}

function mostImportant(tokens: readonly Token[]): readonly Token[] {
  if (tokens.length <= MAX_TOKENS) return tokens;
  const rank = (token: Token): number => (token.kind === "player" ? 0 : token.actions?.length ? 1 : 2);
  return tokens.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_TOKENS);
}
