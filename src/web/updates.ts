import type { Place, Token } from "../core/scene.js";
import type { Frame, Inspection, Stage } from "../engine/session/stage.js";
import type { Update } from "./protocol.js";
import type { Story } from "./story.js";

const WHOLE_WORLD_PLACES = 2000;
/** Smaller than a whole world may be, because a neighbourhood is laid out again whenever it moves. */
const NEIGHBOURHOOD_PLACES = 300;
const MAX_TOKENS = 4000;
const MAX_LISTED_CREATURES = 60;
const MAX_LOCK_SPANS = 160;

/** Makes one page's updates, and remembers what that page is looking at and has been sent. */
export class Updates {
  /** The creature that the page asked to look inside. */
  creature: number | undefined;
  private around: number | undefined;
  private shown: readonly Place[] = [];
  private maxPlaces = WHOLE_WORLD_PLACES;
  private lastSerial = 0;
  private readonly sent = { places: "", links: "" };

  constructor(
    private readonly stage: Stage,
    private readonly story: Story,
  ) {}

  /** Only a place that the page was shown will do, so that a player cannot look where they have not been. */
  centre(place: number | null): void {
    this.around = this.shown.find(({ id }) => id === place)?.id;
  }

  next(): Update {
    const { scene, creatures, tick, outcome } = this.frame();
    this.shown = scene.places;
    const status = this.stage.status();
    const log = this.story.after(this.lastSerial);
    this.lastSerial = log.at(-1)?.serial ?? this.lastSerial;
    return {
      type: "update",
      status: { ...status, tick, outcome, speed: Number.isFinite(status.speed) ? status.speed : "max" },
      digest: this.story.digest,
      failure: this.story.failure,
      scene: {
        ...scene,
        places: this.ifChanged("places", scene.places),
        links: this.ifChanged("links", scene.links),
        tokens: mostImportant(scene.tokens),
      },
      creatures: creatures.slice(0, MAX_LISTED_CREATURES),
      inspected: this.inspect(creatures),
      // Which threads were asked in a tick can tell a player who is near.
      lockSpans: status.revealed ? this.stage.lockSpans().slice(-MAX_LOCK_SPANS) : [],
      log,
    };
  }

  private frame(): Frame {
    const frame = this.stage.frame({ maxPlaces: this.maxPlaces, around: this.around });
    if (frame.scene.totalPlaces === undefined || this.maxPlaces === NEIGHBOURHOOD_PLACES) return frame;
    this.maxPlaces = NEIGHBOURHOOD_PLACES;
    return this.frame();
  }

  private inspect(creatures: readonly Inspection[]): Update["inspected"] {
    const creature =
      creatures.find((each) => each.creature === this.creature) ??
      creatures.find((each) => each.state !== "") ??
      creatures.at(0);
    return creature === undefined ? null : { creature, diagram: this.stage.diagram(creature.behaviour) ?? null };
  }

  private ifChanged<Part>(name: "places" | "links", part: Part): Part | undefined {
    const text = JSON.stringify(part);
    if (text === this.sent[name]) return undefined;
    this.sent[name] = text;
    return part;
  }
}

function mostImportant(tokens: readonly Token[]): readonly Token[] {
  if (tokens.length <= MAX_TOKENS) return tokens;
  const rank = (token: Token): number => (token.kind === "player" ? 0 : token.actions?.length ? 1 : 2);
  return tokens.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_TOKENS);
}
