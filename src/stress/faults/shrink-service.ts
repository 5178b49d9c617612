import { headerOf, Recorder } from "../../engine/history/recording.js";
import { Simulation, scenarioForSeed, type Violation } from "../../engine/state/simulation.js";
import type { GameAddress, GameLoader } from "../../engine/threads/entry.js";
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

  constructor(private readonly loadGame: GameLoader) {}

  /** Plays the run again for its intents, up to its first broken invariant. `heartbeat` counts up as it works. */
  async record(suspect: Suspect, heartbeat: Int32Array): Promise<Evidence> {
    const { address, scenario, seed } = suspect;
    const game = await this.loadGame(address);
    const beat = (): void => void heartbeat[0]++;
    const script = await transcribe(game, suspect, beat);
    const simulation = new Simulation(game, scenarioForSeed(game, scenario, seed));
    const { violation, ...performance } = perform(simulation, seed, script);
    if (violation === undefined) throw new Error("it broke nothing when it was played again");
    const whole = { ...performance, violation, simulation };
    this.shrinker = new Shrinker(game, seed, whole, beat);
    return evidenceOf(whole);
  }

  async shrink(): Promise<Evidence> {
    return evidenceOf(await this.shrinker.shrink());
  }
}

function evidenceOf(specimen: Specimen): Evidence {
  const { game, scenario, seed, cast } = specimen.simulation;
  const lines: string[] = [];
  const recorder = new Recorder((line) => lines.push(line), headerOf(game, scenario, seed));
  for (const step of stepsOf(specimen)) recorder.add(step);
  return { recording: lines.join(""), violation: specimen.violation, creatures: cast.size };
}
