/*
 * The turn-based maze, as a student might hand it in. It shares nothing with Warren's own rules.
 *
 *   maze [WORD...]
 *
 * Each word plants the mistake of that name, or picks a course's reading: lives=N, recall=room, recall=world, and
 * count=without-player.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX 256
#define NOBODY (-1)
#define CARRIED (-1)
#define EACH(i, count) for (int i = 0; i < (count); i++)

enum { PLAYER, ESCAPEE, GUARD };

static struct { int a, b, open, was_open; } door[MAX];
static struct { int room, first_room, door; } key[MAX];
static struct { int room, home, type, target, follows; } who[MAX];
static int rooms, doors, keys, creatures, capacity, leadership, way_out, pc, caught, lives = 5;
static char **words;

static int given(const char *word) {
  for (char **each = words; *each; each++)
    if (!strcmp(*each, word)) return 1;
  return 0;
}
#define MISTAKE(name) given(name)

static int number(void) {
  int n;
  if (scanf("%d", &n) != 1) exit(2);
  return n;
}

static void read_world(void) {
  rooms = number(), doors = number(), keys = number(), creatures = number() + given("count=without-player");
  EACH(d, doors) door[d].a = number(), door[d].b = number(), door[d].open = door[d].was_open = number();
  EACH(k, keys) key[k].room = key[k].first_room = number(), key[k].door = number();
  EACH(c, creatures) {
    who[c].room = who[c].home = number(), who[c].type = number(), who[c].target = number();
    who[c].follows = NOBODY;
    if (who[c].type == PLAYER) pc = c;
  }
  capacity = number(), leadership = number(), way_out = number();
}

static int count_in(int room, int guards) {
  int n = 0;
  EACH(c, creatures) {
    if (MISTAKE("only-followers-count") && who[c].type == ESCAPEE && who[c].follows == NOBODY) continue;
    n += who[c].room == room && (who[c].type == GUARD) == guards;
  }
  return n;
}

static int is_capture(int room) {
  int guards = count_in(room, 1), escapees = count_in(room, 0);
  if (MISTAKE("tie-is-safe")) return escapees > 0 && guards > escapees;
  if (MISTAKE("only-ties-capture")) return escapees > 0 && guards == escapees;
  if (MISTAKE("any-guard-captures")) return escapees > 0 && guards > 0;
  return escapees > 0 && guards >= escapees;
}

static void shadow(void) {
  EACH(c, creatures) {
    int room = who[c].room, margin = count_in(room, 0) - count_in(room, 1);
    if (who[c].type == GUARD && margin < 1 && MISTAKE("tie-ends-following")) who[c].follows = NOBODY;
    if (who[c].type != GUARD || MISTAKE("no-shadowing") || margin < !MISTAKE("shadow-on-tie")) continue;
    if (MISTAKE("every-guard-follows") && who[pc].room == room) who[c].follows = pc;
    if (who[who[c].target].room != room && !MISTAKE("follows-from-afar")) continue;
    who[c].follows = MISTAKE("guards-follow-player") ? pc : who[c].target;
    if (MISTAKE("one-guard-follows")) return;
  }
}

static void send_home(int c) {
  if (!(who[c].type == GUARD && MISTAKE("guards-stay-put"))) who[c].room = MISTAKE("home-is-room-0") ? 0 : who[c].home;
  if (!MISTAKE(who[c].type == GUARD ? "guards-keep-following" : "followers-keep-following")) who[c].follows = NOBODY;
}

static void judge(const int *stirred) {
  int taken[MAX] = {0}, any = 0;
  EACH(r, rooms) any |= taken[r] = stirred[r] && is_capture(r);
  int here = who[pc].room, player_caught = taken[here] || (any && given("recall=world"));
  int everyone = player_caught ? !given("recall=room") : any && MISTAKE("any-capture-recalls-all");
  if (player_caught && MISTAKE("only-the-room-goes-home")) everyone = 0;
  if (player_caught || (any && MISTAKE("any-capture-costs-a-life"))) {
    caught += MISTAKE("a-catch-for-each-guard") ? count_in(here, 1) : 1;
    printf("Seized! That makes %d.\n", caught);
    EACH(k, keys) {
      if (key[k].room == CARRIED ? MISTAKE("capture-takes-keys") : MISTAKE("capture-tidies-keys"))
        key[k].room = key[k].first_room;
    }
    EACH(d, doors) if (MISTAKE(door[d].open ? "capture-relocks" : "capture-reopens")) door[d].open = door[d].was_open;
  }
  EACH(c, creatures) if (everyone || taken[who[c].room]) send_home(c);
}

static int goes_along(int c) {
  if (c == pc) return 1;
  if (MISTAKE("no-chain")) return who[c].follows == pc;
  if (MISTAKE("chain-in-list-order") && who[c].follows > c && who[c].follows != pc) return 0;
  return who[c].follows != NOBODY && goes_along(who[c].follows);
}

static void finish(const char *words) {
  puts(words);
  exit(0);
}

/* Steps 2 to 5. `d` is the door that the player takes, or -1. */
static void tick(int d) {
  int stirred[MAX] = {0}, before = caught, from = who[pc].room;
  if (d >= 0) {
    int to = door[d].a == from ? door[d].b : door[d].a;
    int leaves = d == way_out && !(MISTAKE("exit-one-way") && from != door[d].a);
    if (MISTAKE("exit-is-a-room")) leaves = to == door[way_out].b;
    if (MISTAKE("capture-before-escape") && to >= 0 && count_in(to, 1) > 0) leaves = 0;
    if (leaves) finish("Daylight at last. You win!");
    EACH(c, creatures) if (goes_along(c)) who[c].room = to;
    if (from != to || !MISTAKE("loop-is-no-move")) stirred[from] = !MISTAKE("room-left-not-judged"), stirred[to] = 1;
    if (MISTAKE("every-room-judged")) EACH(r, rooms) stirred[r] = 1;
  } else if (MISTAKE("standing-still-is-judged")) {
    stirred[from] = 1;
  }
  if (MISTAKE("judged-one-by-one")) {
    EACH(r, rooms) {
      int one[MAX] = {0};
      one[r] = stirred[r];
      judge(one);
    }
  } else {
    judge(stirred);
  }
  if (caught >= lives - MISTAKE("fourth-catch-loses") + MISTAKE("sixth-catch-loses")) finish("No more chances. You lose.");
  if (caught == before || !MISTAKE("no-shadowing-after-capture")) shadow();
}

static int is_here(int d) { return d >= 0 && d < doors && (door[d].a == who[pc].room || door[d].b == who[pc].room); }

static int key_for(int d) {
  EACH(k, keys) {
    if (key[k].door != d && !MISTAKE("any-key-fits")) continue;
    if (key[k].room == CARRIED || (MISTAKE("lying-key-works") && key[k].room == who[pc].room)) return k;
    if (MISTAKE("only-first-key-fits")) break;
  }
  return -1;
}

static int pass(int d) {
  if (d < 0 || d >= doors || !(is_here(d) || MISTAKE("pass-from-afar"))) return 0;
  if (MISTAKE("doors-one-way") && door[d].a != who[pc].room) return 0;
  if (MISTAKE("key-opens-by-itself") && key_for(d) >= 0) return 1;
  return door[d].open || MISTAKE("locks-ignored") || (d == way_out && MISTAKE("exit-never-locked"));
}

static int pickup(int k) {
  int carried = 0;
  EACH(each, keys) carried += key[each].room == CARRIED;
  if (k < 0 || k >= keys || (key[k].room != who[pc].room && !MISTAKE("pickup-from-afar"))) return 0;
  if (carried >= capacity + MISTAKE("one-key-too-many") - MISTAKE("one-key-too-few")) return 0;
  key[k].room = CARRIED;
  return 1;
}

static int drop(int k) {
  if (k < 0 || k >= keys || (key[k].room != CARRIED && !MISTAKE("drop-what-is-not-carried"))) return 0;
  if (!MISTAKE("drop-does-nothing")) key[k].room = MISTAKE("dropped-key-returns") ? key[k].first_room : who[pc].room;
  return 1;
}

static int turn_key(int d, int open) {
  if (d < 0 || d >= doors || !(is_here(d) || MISTAKE(open ? "unlock-from-afar" : "lock-from-afar"))) return 0;
  if (door[d].open == open && !MISTAKE(open ? "unlock-toggles" : "lock-toggles")) return 0;
  int k = key_for(d);
  if (k < 0 && (open || !MISTAKE("lock-needs-no-key"))) return 0;
  if (MISTAKE(open ? "unlock-uses-up-key" : "lock-uses-up-key")) key[k].room = MAX;
  if (open || !MISTAKE("lock-does-nothing")) door[d].open = !door[d].open;
  return 1;
}

static int lead(int c) {
  int led = 0;
  EACH(each, creatures) led += who[each].follows == pc && (who[each].type == ESCAPEE || MISTAKE("guards-use-leadership"));
  if (c < 0 || c >= creatures || c == pc || who[c].follows == pc) return 0;
  if (who[c].type == GUARD && !MISTAKE("lead-a-guard")) return 0;
  if (who[c].room != who[pc].room && !MISTAKE("lead-from-afar")) return 0;
  if (led >= (MISTAKE("capacity-for-leadership") ? capacity : leadership + MISTAKE("one-follower-too-many"))) return 0;
  who[c].follows = pc;
  return 1;
}

static int abandon(int c) {
  if (c < 0 || c >= creatures || who[c].follows != pc) return 0;
  if (who[c].type == GUARD && !MISTAKE("abandon-a-guard")) return 0;
  if (MISTAKE("abandon-sends-home")) send_home(c);
  if (!MISTAKE("abandon-does-nothing")) who[c].follows = NOBODY;
  return 1;
}

int main(int argc, char **argv) {
  char line[MAX], verb[MAX];
  words = argv + 1;
  EACH(i, argc) sscanf(argv[i], "lives=%d", &lives);
  /* With no banner to see through, a mistake can be graded on one case. */
  if (argc == 1) puts("You win at the exit. Be seized too often, and you lose.");
  read_world();
  if (!MISTAKE("no-shadowing-at-start")) shadow();
  while (fgets(line, sizeof line, stdin)) {
    int n = -1, done = 0;
    if (sscanf(line, "%s %d", verb, &n) < 1) continue;
#define IS(word) !strcmp(verb, word)
    if (IS("quit") && !MISTAKE("quit-ignored")) break;
    if (IS("pass")) done = pass(n);
    if (IS("pickup")) done = pickup(n);
    if (IS("drop")) done = drop(n);
    if (IS("unlock") || IS("lock")) done = turn_key(n, IS("unlock"));
    if (IS("lead")) done = lead(n);
    if (IS("abandon")) done = abandon(n);
    if (IS("abandon") && done && MISTAKE("abandoning-is-judged")) {
      int stirred[MAX] = {0};
      stirred[who[pc].room] = 1;
      judge(stirred);
    }
    if (done || IS("wait")) tick(IS("pass") ? n : -1);
    else if (!IS("look") && !IS("inv") && !IS("map") && !IS("help")) puts("No.");
    printf("Room %d.\n", who[pc].room);
  }
  return 0;
}
