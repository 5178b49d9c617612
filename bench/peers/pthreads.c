/* The race with a thread for each runner and a mutex around the board. Usage: pthreads RUNS SEED
 * The threads live from race to race, and take their turns in the tick's shuffled order. */
#include <pthread.h>

#include "race.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Race race;
static Score score;
static uint64_t rng;
static long runs_left, round_number;
static int tick, chosen, turn, order[RACERS], winner = NONE;

/* Called, with the lock held, by whoever moved last. */
static void end_tick(void) {
  if (++tick % SHIFT_EVERY == 0) race.mountain = vacant_cell(&race, &rng);
  if (winner != NONE || tick == TICK_LIMIT) {
    count(&score, winner);
    runs_left--;
    deal(&race, &rng);
    winner = NONE;
    tick = 0;
  }
  shuffle(order, &rng);
  chosen = turn = 0;
  round_number++;
}

static void *run(void *argument) {
  int id = (int)(intptr_t)argument;
  pthread_mutex_lock(&lock);
  while (runs_left > 0) {
    long round = round_number;
    int move = pick_move(&race, id, &rng);
    if (++chosen == RACERS) pthread_cond_broadcast(&changed);
    while (chosen < RACERS || order[turn] != id) pthread_cond_wait(&changed, &lock);
    if (winner == NONE && make_move(&race, id, move)) winner = id;
    if (++turn == RACERS) end_tick();
    pthread_cond_broadcast(&changed);
    while (round_number == round) pthread_cond_wait(&changed, &lock);
  }
  pthread_mutex_unlock(&lock);
  return NULL;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  long runs = runs_left = atol(argv[1]);
  rng = (atol(argv[2]) + 1) * 0x9e3779b97f4a7c15ULL;
  find_neighbours();
  deal(&race, &rng);
  shuffle(order, &rng);
  score = start_score();
  pthread_t threads[RACERS];
  for (intptr_t id = 0; id < RACERS; id++) pthread_create(&threads[id], NULL, run, (void *)id);
  for (int id = 0; id < RACERS; id++) pthread_join(threads[id], NULL);
  report(&score, runs);
  return 0;
}
