const MAX_COPIES = 256;
const MAX_WORDS = 4_000_000;

/** Copies of a run's columns at evenly spaced steps. As the run grows the spacing doubles, so memory is bounded. */
export class Checkpoints {
  private readonly copies = new Map<number, Int32Array>();
  private readonly capacity: number;
  private spacing = 32;

  constructor(wordsPerCopy: number) {
    this.capacity = Math.min(MAX_COPIES, Math.floor(MAX_WORDS / wordsPerCopy));
  }

  /** Keeps a copy of the state after `position` steps, if one is due. */
  offer(position: number, save: () => Int32Array): void {
    if (this.capacity === 0 || position % this.spacing !== 0 || this.copies.has(position)) return;
    this.copies.set(position, save());
    if (this.copies.size <= this.capacity) return;
    this.spacing *= 2;
    this.drop((kept) => kept % this.spacing !== 0);
  }

  /** The latest copy that is not after `position`. */
  latest(position: number): { readonly position: number; readonly copy: Int32Array } | undefined {
    for (let at = position - (position % this.spacing); at > 0; at -= this.spacing) {
      const copy = this.copies.get(at);
      if (copy !== undefined) return { position: at, copy };
    }
    return undefined;
  }

  dropAfter(position: number): void {
    this.drop((kept) => kept > position);
  }

  private drop(unwanted: (position: number) => boolean): void {
    for (const position of this.copies.keys()) if (unwanted(position)) this.copies.delete(position);
  }
}
