/**
 * The states that creatures' machines are in. A state is named from the top of its machine down, as "hunting.chasing",
 * and a creature that is in it is in "hunting" too. The rules see the states that the round's decisions led to. Senses
 * and tactics see them as they were when the round began.
 */
export interface States {
  /** With parallel ones joined by "+". */
  of(creature: number): string;
  isIn(creature: number, state: string): boolean;
  /** How many living creatures are in a state. */
  count(state: string): number;
}
