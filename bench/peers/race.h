/* The standard race, for the two C peers. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SIDE 5
#define CELLS (SIDE * SIDE)
#define RACERS 4
#define MARTIAN 3
#define CARROTS 2
#define SHIFT_EVERY 3
#define TICK_LIMIT 10000
#define NONE (-1)

typedef struct {
  int count;
  int cells[8];
} Neighbours;

typedef struct {
  int cell;
  int carrots;
} Racer;

typedef struct {
  Racer racers[RACERS];
  int8_t occupant[CELLS];
  bool carrot[CELLS];
  int mountain;
} Race;

typedef struct {
  long wins[RACERS];
  long timeouts;
  struct timespec began;
} Score;

static Neighbours around[CELLS];

/* xorshift64* */
static inline int roll(uint64_t *state, int sides) {
  *state ^= *state >> 12;
  *state ^= *state << 25;
  *state ^= *state >> 27;
  return (int)(((*state * 0x2545f4914f6cdd1dULL) >> 32) * (uint64_t)sides >> 32);
}

static void find_neighbours(void) {
  for (int a = 0; a < CELLS; a++)
    for (int b = 0; b < CELLS; b++)
      if (a != b && abs(a % SIDE - b % SIDE) <= 1 && abs(a / SIDE - b / SIDE) <= 1)
        around[a].cells[around[a].count++] = b;
}

static inline int vacant_cell(const Race *race, uint64_t *rng) {
  for (;;) {
    int cell = roll(rng, CELLS);
    if (race->occupant[cell] == NONE && !race->carrot[cell] && cell != race->mountain) return cell;
  }
}

static inline void deal(Race *race, uint64_t *rng) {
  *race = (Race){.mountain = roll(rng, CELLS)};
  for (int cell = 0; cell < CELLS; cell++) race->occupant[cell] = NONE;
  for (int i = 0; i < CARROTS; i++) race->carrot[vacant_cell(race, rng)] = true;
  for (int id = 0; id < RACERS; id++) {
    race->racers[id].cell = vacant_cell(race, rng);
    race->occupant[race->racers[id].cell] = id;
  }
}

static inline bool may_enter(const Race *race, int id, int cell) {
  if (cell == race->mountain && race->racers[id].carrots == 0) return false;
  return id == MARTIAN || race->occupant[cell] == NONE;
}

static inline int pick_move(const Race *race, int id, uint64_t *rng) {
  if (race->racers[id].cell == NONE) return NONE;
  const Neighbours *near = &around[race->racers[id].cell];
  int options[8], found = 0;
  for (int i = 0; i < near->count; i++)
    if (may_enter(race, id, near->cells[i])) options[found++] = near->cells[i];
  return found > 0 ? options[roll(rng, found)] : NONE;
}

static inline void shuffle(int order[RACERS], uint64_t *rng) {
  order[0] = 0;
  for (int i = 1; i < RACERS; i++) {
    int j = roll(rng, i + 1);
    order[i] = order[j];
    order[j] = i;
  }
}

/* True if the move wins the race. */
static inline bool make_move(Race *race, int id, int cell) {
  Racer *racer = &race->racers[id];
  if (cell == NONE || racer->cell == NONE || !may_enter(race, id, cell)) return false;
  if (race->occupant[cell] != NONE) {
    Racer *victim = &race->racers[race->occupant[cell]];
    racer->carrots += victim->carrots;
    *victim = (Racer){NONE, 0};
  }
  race->occupant[racer->cell] = NONE;
  race->occupant[cell] = id;
  racer->cell = cell;
  if (race->carrot[cell] && racer->carrots == 0) {
    race->carrot[cell] = false;
    racer->carrots = 1;
  }
  return cell == race->mountain;
}

static Score start_score(void) {
  Score score = {0};
  clock_gettime(CLOCK_MONOTONIC, &score.began);
  return score;
}

static inline void count(Score *score, int winner) {
  if (winner == NONE) score->timeouts++;
  else score->wins[winner]++;
}

static void report(const Score *score, long runs) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double seconds = (now.tv_sec - score->began.tv_sec) + (now.tv_nsec - score->began.tv_nsec) / 1e9;
  printf("{\"counts\":{\"B\":%ld,\"D\":%ld,\"T\":%ld,\"M\":%ld,\"timeout\":%ld},\"runsPerSecond\":%.1f}\n",
         score->wins[0], score->wins[1], score->wins[2], score->wins[3], score->timeouts, runs / seconds);
}
