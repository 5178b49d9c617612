/* The race on one thread. Usage: plain RUNS SEED */
#include "race.h"

static int play(uint64_t *rng) {
  Race race;
  deal(&race, rng);
  for (int tick = 1; tick <= TICK_LIMIT; tick++) {
    int moves[RACERS], order[RACERS];
    for (int id = 0; id < RACERS; id++) moves[id] = pick_move(&race, id, rng);
    shuffle(order, rng);
    for (int i = 0; i < RACERS; i++)
      if (make_move(&race, order[i], moves[order[i]])) return order[i];
    if (tick % SHIFT_EVERY == 0) race.mountain = vacant_cell(&race, rng);
  }
  return NONE;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  long runs = atol(argv[1]);
  uint64_t rng = (atol(argv[2]) + 1) * 0x9e3779b97f4a7c15ULL;
  find_neighbours();
  Score score = start_score();
  for (long run = 0; run < runs; run++) count(&score, play(&rng));
  report(&score, runs);
  return 0;
}
