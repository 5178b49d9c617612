import type { Violation } from "../../engine/failures.js";
import { headerOf, Recorder } from "../../engine/history/recording.js";
import type { GameAddress, GameLoader } from "../../engine/host.js";
import { Run } from "../../engine/run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { BEACON_PULSE } from "../../engine/threads/beacon.js";
import { nodeHost } from "../../host/node.js";
import { type Outline, perform, stepsOf, transcribe } from "./script.js";
import { Shrinker, type Specimen } from "./shrinker.js";

/** A run that broke an invariant within its `ticks`. */
export interface Suspect extends Outline {
  readonly address: GameAddress;
}

/** A recording that ends at a broken invariant. */
export interface Evidence {
  readonly recording: string;
  readonly violation: Violation;
  readonly creatures: number;
}

/** What the shrinking thread does. It runs rules that are known to be faulty, so it must be one that can be stopped. */
export class ShrinkService {
  private shrinker!: Shrinker;

  constructor(
    private readonly loadGame: GameLoader,
    private readonly beacon: Int32Array,
  ) {}

  /** Plays the run again for its intents, up to its first broken invariant. */
  async record(suspect: Suspect): Promise<Evidence> {
    const { address, seed } = suspect;
    const game = await this.loadGame(address);
    const beat = (): void => void this.beacon[BEACON_PULSE]++;
    const scenario = scenarioForSeed(game, suspect.scenario, seed);
    const script = await transcribe(game, { ...suspect, scenario }, beat);
    const run = new Run(game, scenario);
    const { violation, ...performance } = perform(run, seed, script);
    if (violation === undefined) throw new Error("it broke nothing when it was played again");
    const whole = { ...performance, violation, run };
    this.shrinker = new Shrinker(game, seed, whole, beat);
    return evidenceOf(whole);
  }

  async shrink(): Promise<Evidence> {
    return evidenceOf(await this.shrinker.shrink());
  }
}

function evidenceOf(specimen: Specimen): Evidence {
  const { game, scenario, seed, cast } = specimen.run;
  const lines: string[] = [];
  const recorder = new Recorder(nodeHost, (line) => lines.push(line), headerOf(game, scenario, seed));
  for (const step of stepsOf(specimen)) recorder.add(step);
  return { recording: lines.join(""), violation: specimen.violation, creatures: cast.size };
}
