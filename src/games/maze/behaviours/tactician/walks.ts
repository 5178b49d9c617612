import { AWAY, firstOf, type Gait, PLACES } from "./gait.js";

/** A state with less than this share of the weight at a tick is dropped, which saves much of the work. */
const NEGLIGIBLE = 0.0003;

/**
 * Weighs all the walks that a guard might take, by the forward-backward algorithm. Call `begin`, say what is known, and
 * then `weigh` and `locate`.
 */
export class Walks {
  /** By tick and place, after `locate`: the weight of the walks that are there then. */
  readonly through: Float64Array;
  /** By tick and place: how well a guard there and then would fit what was heard. */
  private readonly fit: Float64Array;
  /** By tick and state: the weight of the walks up to there. */
  private readonly soFar: Float64Array;
  /** By state, for one tick and the next by turns: the weight of the walks from there on. */
  private readonly onward: Float64Array[];
  /** By state: a weight of 1 for each place, shared among its states. */
  private readonly atFirst: Float64Array;
  private ticks = 0;

  constructor(
    private readonly gait: Gait,
    mostTicks: number,
  ) {
    const { place } = gait;
    this.fit = new Float64Array((mostTicks + 1) * PLACES);
    this.through = new Float64Array(this.fit.length);
    this.soFar = new Float64Array((mostTicks + 2) * place.length);
    this.onward = [new Float64Array(place.length), new Float64Array(place.length)];
    const states = new Int32Array(PLACES);
    for (const at of place) states[at]++;
    this.atFirst = new Float64Array(place).map((at) => 1 / states[at]);
  }

  /** Takes up the walks from tick 0 to `ticks`. Without `liking`, which is by place, one place is as good as another. */
  begin(ticks: number, liking?: Float64Array): void {
    this.ticks = ticks;
    if (liking === undefined) this.fit.fill(1, 0, (ticks + 1) * PLACES);
    else for (let tick = 0; tick <= ticks; tick++) this.fit.set(liking, tick * PLACES);
  }

  ruleOut(tick: number, places: number): void {
    for (let rest = places; rest !== 0; rest &= rest - 1) this.fit[tick * PLACES + firstOf(rest)] = 0;
  }

  favour(tick: number, place: number, factor: number): void {
    this.fit[tick * PLACES + place] *= factor;
  }

  /** The weight of all the walks. With `beyond`, there is always that much in each state that is off the map. */
  weigh(beyond?: number): number {
    const { fit, soFar, ticks } = this;
    const { place, starts, to, chance } = this.gait;
    const states = place.length;
    soFar.fill(0, states, (ticks + 2) * states).set(this.atFirst);
    let total = 0;
    for (let tick = 0; tick <= ticks; tick++) {
      const now = tick * states;
      const least = NEGLIGIBLE * total;
      total = 0;
      for (let state = 0; state < states; state++) {
        let weight = soFar[now + state] * fit[tick * PLACES + place[state]];
        if (beyond !== undefined && place[state] === AWAY) weight = beyond;
        soFar[now + state] = weight > least ? weight : 0;
        if (weight <= least) continue;
        total += weight;
        for (let i = starts[state], end = starts[state + 1]; i < end; i++)
          soFar[now + states + to[i]] += weight * chance[i];
      }
    }
    return total;
  }

  /** Sets `through`, from the tick `first` on. Without `hindsight`, a tick's weights rest only on what was known by then. */
  locate(hindsight: boolean, first: number): void {
    const { fit, soFar, through, ticks } = this;
    const { place, starts, to, chance } = this.gait;
    const states = place.length;
    through.fill(0, first * PLACES, (ticks + 1) * PLACES);
    for (let tick = ticks; tick >= first; tick--) {
      const fromHere = this.onward[tick & 1];
      const fromNext = this.onward[~tick & 1];
      for (let state = 0; state < states; state++) {
        const before = soFar[tick * states + state];
        fromHere[state] = 0;
        if (before === 0) continue;
        let after = 1;
        if (hindsight && tick < ticks) {
          after = 0;
          for (let i = starts[state], end = starts[state + 1]; i < end; i++) after += chance[i] * fromNext[to[i]];
        }
        const cell = tick * PLACES + place[state];
        through[cell] += before * after;
        fromHere[state] = after * fit[cell];
      }
    }
  }
}
