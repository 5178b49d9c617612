/** Runs in which a user's program steers the player. */
export interface BotMode {
  readonly kind: "bot";
  /** A shell command. */
  readonly command: string;
  /** A game is forfeited when more commands than this are refused between two ticks. */
  readonly maxRefusals: number;
}

export const DEFAULT_MAX_REFUSALS = 20;

/** What a test counts of a bot, by the field of the summary. */
export const BOT_COUNTERS = { refusals: "botRefusals", forfeits: "botForfeits" } as const;
