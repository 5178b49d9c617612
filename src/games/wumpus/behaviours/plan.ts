import { STAY } from "../../../core/behaviour.js";
import {
  ALL_ROOMS,
  AROUND,
  lowest,
  only,
  ROOM_COUNT,
  type RoomSet,
  roomsIn,
  sizeOf,
  TUNNELS,
  withoutLowest,
} from "../rules/cave.js";
import { GUESS, intentOf, SHOOT } from "../rules/intents.js";
import { ARMED, BAT_WARNINGS, type Notebook, ROOM, VISITED } from "../rules/notebook.js";
import { ferocity } from "../rules/world.js";
import { type Knowledge, Odds } from "./odds.js";

/** What a plan comes to. These are also the logician's percepts. */
export const VERDICTS: readonly string[] = ["safeWay", "riskyWay", "goodShot", "noWay", "certain", "batsAhead"];
export const SAFE_WAY = 0;
const RISKY_WAY = 1;
export const GOOD_SHOT = 2;
export const NO_WAY = 3;
export const CERTAIN = 4;
export const BATS_AHEAD = 5;

/** Each step counts as this much risk, so that of two safe ways the shorter wins. */
const STEP_COST = 0.0002;
/** What a new room is worth for its draft or lack of one, where pinning down the Wumpus is worth 1. */
const NEW_ROOM_WORTH = 0.5;
/** About how much of a game is lost with the knowledge that a miss wipes out. */
const MISS_COST = 0.03;
/** How many warnings of bats it will sit through in a game, which also ends the wait for bats that never move. */
const PATIENCE = 20;

/** The logician's next move, from a notebook alone. One object serves for many notebooks, so that none is allocated. */
export class Plan {
  readonly odds: Odds = new Odds();
  verdict: number = SAFE_WAY;
  intent = 0;
  /** Of a walk: the room that it makes for, which may be several tunnels off. */
  goal = 0;
  /** Of a shot or a guess: the chance that it wins. */
  chance = 0;
  /** By room, on the least risky way there: the cost, the risk alone, and the first step. */
  private readonly cost = new Float64Array(ROOM_COUNT + 1);
  private readonly risk = new Float64Array(ROOM_COUNT + 1);
  private readonly firstStep = new Int32Array(ROOM_COUNT + 1);
  /** The rooms of the last `bestFlight`. */
  private flown: RoomSet = 0;

  make(knowledge: Knowledge): void {
    const { notes } = knowledge;
    const { odds } = this;
    odds.weigh(knowledge);
    const shot = notes[ARMED] === 1 ? this.bestFlight(notes[ROOM]) : 0;
    const missed = odds.lairs & ~this.flown;
    if (shot !== 0 && missed === 0) this.decide(CERTAIN, shot, 1);
    else if (sizeOf(odds.lairs) === 1) this.decide(CERTAIN, intentOf(GUESS, lowest(odds.lairs)), 1);
    else this.leastRisk(knowledge, shot, missed);
  }

  /** As `make`, for one who shoots or guesses only when sure, and who would rather take any gamble but `shunned`. */
  makePatiently(knowledge: Knowledge, shunned: RoomSet): void {
    this.make(knowledge);
    if (this.verdict === CERTAIN) return;
    const { death } = this.odds;
    for (const room of roomsIn(shunned)) if (death[room] > 0) death[room] = ROOM_COUNT;
    this.walk(knowledge.notes);
    this.waitForBats(knowledge);
  }

  /** The move as a person would make it. The logician passes time with an empty bow, or by stepping away. */
  get advised(): number {
    return this.verdict === BATS_AHEAD ? STAY : this.intent;
  }

  private decide(verdict: number, intent: number, chance: number): void {
    this.verdict = verdict;
    this.intent = intent;
    this.chance = chance;
  }

  /** Decides on the best walk, and returns its risk. */
  private walk(notes: Notebook): number {
    this.findWays(notes[ROOM]);
    this.goal = this.bestGoal(notes[ROOM], notes[VISITED]);
    const risk = this.risk[this.goal];
    this.decide(risk === 0 ? SAFE_WAY : RISKY_WAY, this.firstStep[this.goal], 0);
    return risk;
  }

  private leastRisk(knowledge: Knowledge, shot: number, missed: RoomSet): void {
    const { notes, habits } = knowledge;
    const here = notes[ROOM];
    let risk = this.walk(notes);
    if (risk === 0) return;
    if (shot !== 0) {
      const miss = this.chanceIn(missed);
      const mauling = (this.chanceIn(missed & AROUND[here]) / 3) * ferocity(habits, here);
      if (mauling + miss * MISS_COST < risk) {
        risk = mauling + miss * MISS_COST;
        this.decide(GOOD_SHOT, shot, 1 - miss);
      }
    }
    const { wumpus } = this.odds;
    let likeliest = 1;
    for (let room = 2; room <= ROOM_COUNT; room++) if (wumpus[room] > wumpus[likeliest]) likeliest = room;
    if (1 - wumpus[likeliest] <= risk) this.decide(NO_WAY, intentOf(GUESS, likeliest), wumpus[likeliest]);
    this.waitForBats(knowledge);
  }

  /** Moves are free and bats never flit in on the player, so the least risk is to wait until they are heard no more. */
  private waitForBats({ notes, habits }: Knowledge): void {
    const { death, bat } = this.odds;
    const batsMayLeave = habits.roam > 0 && habits.snatch > 0 && notes[BAT_WARNINGS] < PATIENCE;
    if (this.verdict !== RISKY_WAY || !batsMayLeave || bat[this.intent] === 0) return;
    if (notes[ARMED] === 0) {
      this.decide(BATS_AHEAD, intentOf(SHOOT), 0);
      return;
    }
    // Only an empty bow wastes a move. With the arrow, it steps back and comes again.
    for (const room of TUNNELS[notes[ROOM]]) if (death[room] < death[this.intent]) this.decide(BATS_AHEAD, room, 0);
  }

  /** Dijkstra's search, with the chance of death as the price of entering a room. */
  private findWays(here: number): void {
    const { cost, risk, firstStep } = this;
    const { death } = this.odds;
    cost[here] = 0;
    risk[here] = 0;
    let reached = only(here);
    let frontier = reached;
    while (reached !== ALL_ROOMS) {
      let from = lowest(frontier);
      for (let rest = withoutLowest(frontier); rest !== 0; rest = withoutLowest(rest)) {
        if (cost[lowest(rest)] < cost[from]) from = lowest(rest);
      }
      // The price is the room's and not the tunnel's, so the first way found to a room is the cheapest.
      const fresh = AROUND[from] & ~reached;
      for (let rest = fresh; rest !== 0; rest = withoutLowest(rest)) {
        const room = lowest(rest);
        cost[room] = cost[from] + death[room] + STEP_COST;
        risk[room] = risk[from] + death[room];
        firstStep[room] = from === here ? room : firstStep[from];
      }
      reached |= fresh;
      frontier = (frontier | fresh) & ~only(from);
    }
  }

  /** The room that teaches most for its cost. That cost falls with each step towards it, so the walk never circles. */
  private bestGoal(here: number, visited: RoomSet): number {
    const { lairs } = this.odds;
    const count = sizeOf(lairs);
    let goal = 0;
    let best = 0;
    for (let room = 1; room <= ROOM_COUNT; room++) {
      if (room === here) continue;
      // A visit tells whether the Wumpus is in the room, next to it or further off.
      const within = (lairs >> room) & 1;
      const near = sizeOf(lairs & AROUND[room]);
      const far = count - near - within;
      const ruledOut = 1 - (within + near * near + far * far) / (count * count);
      const worth = (ruledOut + (visited & only(room) ? 0 : NEW_ROOM_WORTH)) / this.cost[room];
      if (worth > best) {
        best = worth;
        goal = room;
      }
    }
    return goal;
  }

  /** The shortest of the shots most likely to hit, or 0. No loop of tunnels is short enough to bring one back. */
  private bestFlight(here: number): number {
    const { wumpus } = this.odds;
    let shot = 0;
    let best = 0;
    for (const first of TUNNELS[here]) {
      for (const second of TUNNELS[first]) {
        for (const third of TUNNELS[second]) {
          const chance = wumpus[first] + wumpus[second] + wumpus[third];
          if (second === here || third === first || chance <= best) continue;
          best = chance;
          const far = wumpus[third] > 0;
          shot = intentOf(SHOOT, first, far || wumpus[second] > 0 ? second : 0, far ? third : 0);
          this.flown = only(first) | only(second) | only(third);
        }
      }
    }
    return shot;
  }

  private chanceIn(rooms: RoomSet): number {
    let chance = 0;
    for (let rest = rooms; rest !== 0; rest = withoutLowest(rest)) chance += this.odds.wumpus[lowest(rest)];
    return chance;
  }
}
