/** Has a match do one thing at a time. The first error ends it, and so does `close`. */
export class Turns {
  /** Resolves on `close`, and rejects with the first error. */
  readonly lifetime: Promise<void>;
  private settle!: { resolve(): void; reject(error: unknown): void };
  private last: Promise<unknown> = Promise.resolve();
  private end: { readonly reason: unknown } | undefined;

  /** `afterEach` ends each turn. */
  constructor(private readonly afterEach: () => Promise<void>) {
    this.lifetime = new Promise((resolve, reject) => {
      this.settle = { resolve, reject };
    });
    this.lifetime.catch(() => {});
  }

  /** Does the work after all that came before it. */
  take<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.last.then(async () => {
      if (this.end !== undefined) throw this.end.reason;
      const result = await work();
      await this.afterEach();
      return result;
    });
    this.last = turn.catch((reason: unknown) => {
      this.end ??= { reason };
      this.settle.reject(reason);
    });
    return turn;
  }

  async close(): Promise<void> {
    this.end ??= { reason: new Error("The match is closed.") };
    this.settle.resolve();
    await this.last;
  }
}
