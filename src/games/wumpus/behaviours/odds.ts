import { ALL_ROOMS, AROUND, lowest, only, ROOM_COUNT, type RoomSet, sizeOf, withoutLowest } from "../rules/cave.js";
import { ARRANGED, BATLESS, DRAFTS, LAIRS, type Notebook, PITLESS, ROOM, RUSTLES, STIRRED } from "../rules/notebook.js";
import { ferocity, type Habits } from "../rules/world.js";

/** All that a player, human or not, has to go on. */
export interface Knowledge {
  readonly notes: Notebook;
  readonly habits: Habits;
}

/** The chance of a bat in a room that seemed free, though bats have been heard next to it. */
const STALE_BAT = 0.1;
/** About how often a bat's drop is fatal: two pits and half a Wumpus in 19 rooms. */
const FATAL_DROP = 2.5 / 19;

const byRoom = (): Float64Array => new Float64Array(ROOM_COUNT + 1);

/** The chance of each hazard in each room, worked out from a notebook. One object serves for many notebooks. */
export class Odds {
  readonly pit: Float64Array = byRoom();
  readonly wumpus: Float64Array = byRoom();
  /** An estimate, but 0 next to the player only where there is surely none. */
  readonly bat: Float64Array = byRoom();
  /** The chance of dying by walking in. */
  readonly death: Float64Array = byRoom();
  /** The rooms whose `wumpus` is above 0. */
  lairs: RoomSet = 0;
  /** By room: in how many layouts of the pits it holds one. */
  private readonly layoutsWith = byRoom();

  weigh({ notes, habits }: Knowledge): void {
    // Until it moves, a Wumpus that was placed at random is in no pit's room, so each tells something of the other.
    const apart = notes[ARRANGED] === 0 && notes[STIRRED] === 0;
    this.weighWumpus(notes[LAIRS], this.weighPits(notes, apart), apart);
    this.weighBats(notes);
    for (let room = 1; room <= ROOM_COUNT; room++) {
      const eaten = this.wumpus[room] * ferocity(habits, room);
      const killed = this.pit[room] + eaten * (apart ? 1 : 1 - this.pit[room]);
      this.death[room] = killed + (1 - killed) * this.bat[room] * habits.snatch * FATAL_DROP;
    }
  }

  /** Counts the ordered pairs of rooms that would explain every draft, and returns how many there are. */
  private weighPits(notes: Notebook, apart: boolean): number {
    const { pit, layoutsWith } = this;
    const possible = ALL_ROOMS & ~notes[PITLESS];
    const lairs = notes[LAIRS];
    let layouts = 0;
    let total = 0;
    for (let room = 1; room <= ROOM_COUNT; room++) {
      let partners = possible & only(room) ? possible : 0;
      if (notes[ARRANGED] === 0) partners &= ~only(room);
      for (let drafts = notes[DRAFTS] & ~AROUND[room]; drafts !== 0; drafts = withoutLowest(drafts)) {
        partners &= AROUND[lowest(drafts)];
      }
      const count = sizeOf(partners);
      // Where they are apart, a layout is as likely as the number of rooms that it leaves to the Wumpus.
      const weight = apart ? count * sizeOf(lairs & ~only(room)) - sizeOf(partners & lairs) : count;
      layouts += count;
      total += weight;
      layoutsWith[room] = 2 * count;
      pit[room] = 2 * weight - (partners & only(room) ? 1 : 0);
    }
    for (let room = 1; room <= ROOM_COUNT; room++) pit[room] /= total;
    return layouts;
  }

  private weighWumpus(lairs: RoomSet, layouts: number, apart: boolean): void {
    const { wumpus } = this;
    let total = 0;
    this.lairs = 0;
    for (let room = 1; room <= ROOM_COUNT; room++) {
      wumpus[room] = lairs & only(room) ? layouts - (apart ? this.layoutsWith[room] : 0) : 0;
      total += wumpus[room];
      if (wumpus[room] > 0) this.lairs |= only(room);
    }
    for (let room = 1; room <= ROOM_COUNT; room++) wumpus[room] /= total;
  }

  private weighBats(notes: Notebook): void {
    const { bat } = this;
    const here = notes[ROOM];
    const silent = notes[RUSTLES] & only(here) ? 0 : AROUND[here];
    for (let room = 1; room <= ROOM_COUNT; room++) bat[room] = 0;
    for (let heard = notes[RUSTLES]; heard !== 0; heard = withoutLowest(heard)) {
      const around = AROUND[lowest(heard)];
      const suspects = around & ~notes[BATLESS];
      for (let rest = around & ~silent; rest !== 0; rest = withoutLowest(rest)) {
        const room = lowest(rest);
        bat[room] = Math.max(bat[room], suspects & only(room) ? 1 / sizeOf(suspects) : STALE_BAT);
      }
    }
  }
}
