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
  weigh(beyond = 0): number {
    const { fit, soFar, ticks, atFirst } = this;
    const { place } = this.gait;
    const { starts, other, chance } = this.gait.entering;
    const states = place.length;
    let total = 0;
    for (let tick = 0; tick <= ticks; tick++) {
      const now = tick * states;
      const before = now - states;
      const row = tick * PLACES;
      const least = NEGLIGIBLE * total;
      total = 0;
      for (let state = 0; state < states; state++) {
        const at = place[state];
        let weight = fit[row + at];
        if (beyond > 0 && at === AWAY) weight = beyond;
        else if (tick === 0) weight *= atFirst[state];
        else if (weight > 0) {
          let arriving = 0;
          for (let i = starts[state], end = starts[state + 1]; i < end; i++)
            arriving += soFar[before + other[i]] * chance[i];
          weight *= arriving;
        }
        weight *= +(weight > least);
        soFar[now + state] = weight;
        total += weight;
      }
    }
    return total;
  }

  /** Sets `through`, from the tick `first` on. Without `hindsight`, a tick's weights rest only on what was known by then. */
  locate(hindsight: boolean, first: number): void {
    const { fit, soFar, through, ticks } = this;
    const { place } = this.gait;
    const { starts, other, chance } = this.gait.leaving;
    const states = place.length;
    through.fill(0, first * PLACES, (ticks + 1) * PLACES);
    for (let tick = ticks; tick >= first; tick--) {
      const fromHere = this.onward[tick & 1];
      const fromNext = this.onward[~tick & 1];
      const looksAhead = hindsight && tick < ticks;
      const now = tick * states;
      const row = tick * PLACES;
      for (let state = 0; state < states; state++) {
        const before = soFar[now + state];
        fromHere[state] = 0;
        if (before === 0) continue;
        let after = 1;
        if (looksAhead) {
          after = 0;
          for (let i = starts[state], end = starts[state + 1]; i < end; i++) after += chance[i] * fromNext[other[i]];
        }
        const cell = row + place[state];
        through[cell] += before * after;
        fromHere[state] = after * fit[cell];
      }
    }
  }
}
