/** A number is the lock of that place. A string names any other lock, such as "board". */
export type LockName = number | string;

/** One thing that a thread does, and the unit that a scheduler interleaves. */
export type ThreadStep =
  | "check"
  | "apply"
  | "pass"
  | { readonly lock: LockName }
  | { readonly unlock: LockName }
  | WaitStep
  | { readonly wakeAll: string }
  | { readonly wakeOne: string };

/** Unless it is this thread's turn: let go of a lock, sleep until woken, and take the lock again. "pass" moves the turn on. */
export interface WaitStep {
  /** The name of the condition variable to sleep on. */
  readonly wait: string;
  /** The lock, which the thread must hold. */
  readonly under: LockName;
  /** With "while", the default, a thread that is woken looks at the turn again. */
  readonly test?: "while" | "if";
}

/** The places that a move leaves and enters. They are equal for a creature that stays. */
export interface MovePlaces {
  readonly own: number;
  readonly target: number;
}

/** What a discipline is told of one move. */
export interface PlannedMove extends MovePlaces {
  /** The creature's place in the roster, from 0, among those who are in the game when the tick begins. */
  readonly turn: number;
}

/** How a creature's thread guards its own move, when the coordinator does not apply the moves. */
export interface Discipline {
  readonly name: string;
  readonly summary?: string;
  /** One thread's steps for one move. When `check` drops the move, `apply` is skipped and the other steps are taken. */
  steps(move: PlannedMove): readonly ThreadStep[];
}

/** How a game tells of its threads' steps. */
export interface MoveWords<World> {
  /** A short name for a creature's thread: "B". */
  thread(world: World, creature: number): string;
  place(world: World, place: number): string;
  /** What a `check` has just read: "[1,0] is free, with a carrot". */
  check(world: World, creature: number, intent: number, finding: number): string;
  /** What an `apply` is about to write: "moves to [1,0] and takes the carrot". */
  apply(world: World, creature: number, finding: number): string;
}
