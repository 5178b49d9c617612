import { expect, test } from "vitest";
import { Clock } from "../../src/match/clock.js";

function metronome(ticksPerSecond) {
  const clock = { ms: 500 };
  const beat = new Clock(ticksPerSecond, () => clock.ms);
  beat.restart();
  return { clock, beat };
}

test("timers that always fire late do not make the pace drift", () => {
  const { clock, beat } = metronome(10);
  for (let played = 0; played < 1000; played++) {
    clock.ms += beat.msUntilDue() + 7;
    expect(beat.due()).toBe(1);
    beat.played(1);
  }
  expect(clock.ms).toBeCloseTo(500 + 100_000 + 7);
});

test("a short delay is caught up, and a suspension is not", () => {
  const { clock, beat } = metronome(10);
  clock.ms += 99;
  expect(beat.due()).toBe(0);
  clock.ms += 252;
  expect(beat.due()).toBe(3);
  beat.played(3);
  clock.ms += 60_000;
  expect(beat.due()).toBe(1);
  beat.played(1);
  expect(beat.msUntilDue()).toBeCloseTo(100);
});
