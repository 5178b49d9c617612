import type { Violation } from "../../../engine/failures.js";
import { headerOf, recordingText } from "../../../engine/history/recording.js";
import type { GameAddress, GameLoader } from "../../../engine/host.js";
import { Run } from "../../../engine/run.js";
import { scenarioForSeed } from "../../../engine/seeds.js";
import { HEARTBEAT_PULSE } from "../../../engine/threads/heartbeat.js";
import { nodeHost } from "../../../host/node.js";
import { playScript, type RunSpec, transcribe } from "./script.js";
import { type FailingRun, Shrinker } from "./shrinker.js";

/** A recording that ends at a broken invariant. */
interface Counterexample {
  readonly recording: string;
  readonly violation: Violation;
  readonly creatures: number;
}

/** What the shrinking thread does. It runs rules that are known to be faulty, so it must be one that can be stopped. */
export class ShrinkService {
  private shrinker!: Shrinker;

  constructor(
    private readonly loadGame: GameLoader,
    private readonly heartbeat: Int32Array,
  ) {}

  /** Plays the run again for its intents, up to its first broken invariant. */
  async record(address: GameAddress, spec: RunSpec): Promise<Counterexample> {
    const { seed } = spec;
    const game = await this.loadGame(address);
    const beat = (): void => void this.heartbeat[HEARTBEAT_PULSE]++;
    const scenario = scenarioForSeed(game, spec.scenario, seed);
    const script = await transcribe(game, { ...spec, scenario }, beat);
    const { violation, ...playback } = playScript(new Run(game, scenario), seed, script);
    if (violation === undefined) throw new Error("it broke nothing when it was played again");
    const whole = { ...playback, violation };
    this.shrinker = new Shrinker(game, seed, whole, beat);
    return counterexampleOf(whole);
  }

  async shrink(): Promise<Counterexample> {
    return counterexampleOf(await this.shrinker.shrink());
  }
}

function counterexampleOf({ run, script, digests, violation }: FailingRun): Counterexample {
  const { game, scenario, seed, cast } = run;
  const steps = script.map((rounds, tick) => ({ kind: "tick" as const, rounds, digest: digests[tick] }));
  return { recording: recordingText(nodeHost, headerOf(game, scenario, seed), steps), violation, creatures: cast.size };
}
