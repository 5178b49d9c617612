/*
 * Hunt the Wumpus under the course rules, as a student might hand it in. It shares nothing with Warren's own rules.
 *
 *   wumpus [WORD...]
 *
 * Each word plants the mistake of that name, or gives the program a habit that the assignment allows.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HELD (-1)
#define MISTAKE(name) given(name)
#define HABIT(name) given(name)
#define EACH(i, count) for (int i = 0; i < (count); i++)

enum { PLAYER, WUMPUS, PIT1, PIT2, BATS1, BATS2, ARROW, PIECES };

static int cave[21][3] = {
    {0},         {2, 5, 8},    {1, 3, 10},   {2, 4, 12},  {3, 5, 14},  {1, 4, 6},    {5, 7, 15},
    {6, 8, 17},  {1, 7, 9},    {8, 10, 18},  {2, 9, 11},  {10, 12, 19}, {3, 11, 13}, {12, 14, 20},
    {4, 13, 15}, {6, 14, 16},  {15, 17, 20}, {7, 16, 18}, {9, 17, 19}, {11, 18, 20}, {13, 16, 19},
};
static int at[PIECES], moves;
static char **words;

static int given(const char *word) {
  for (char **each = words; *each; each++)
    if (!strcmp(*each, word)) return 1;
  return 0;
}

static void finish(const char *ending) {
  printf("%s\nExiting Program ...\n", ending);
  exit(0);
}

static int number(void) {
  int n = 0;
  if (scanf("%d", &n) == EOF) finish("");
  return n;
}

static int is_room(int n) { return n >= 1 && n <= 20; }
static int adjacent(int from, int to) { return cave[from][0] == to || cave[from][1] == to || cave[from][2] == to; }

static int room_but(int a, int b, int c) {
  for (;;) {
    int room = 1 + rand() % 20;
    if (room != a && room != b && room != c) return room;
  }
}

static void meet_wumpus(void) {
  if (at[WUMPUS] != at[PLAYER]) return;
  if (at[PLAYER] % 2 == MISTAKE("kills-in-odd-rooms") || MISTAKE("always-kills"))
    finish(HABIT("own-death") ? "Chomp (twice)." : "Chomp. You lose.");
  at[WUMPUS] = cave[at[WUMPUS]][MISTAKE("flees-to-highest") ? 2 : 0];
  puts("Something big shuffles off.");
}

static void arrive(int room) {
  int came_from = at[PLAYER];
  at[PLAYER] = room;
  int fled = at[WUMPUS] == room;
  meet_wumpus();
  if (fled && MISTAKE("wumpus-hides-the-rest")) return;
  int bat = at[BATS1] == room ? BATS1 : at[BATS2] == room && !MISTAKE("one-bat") ? BATS2 : 0;
  if (MISTAKE("bats-reach-next-door") && adjacent(room, at[BATS1])) bat = BATS1;
  if (MISTAKE("no-bats")) bat = 0;
  int pit = at[PIT1] == room || (at[PIT2] == room && !MISTAKE("one-pit"));
  if (pit && !(bat && MISTAKE("bat-before-pit"))) finish("Down you go. You lose.");
  if (bat) {
    if (MISTAKE("bats-kill")) finish("Bitten. You lose.");
    int drop = MISTAKE("bats-turn-back") ? came_from : room_but(HABIT("drops-anywhere") ? 0 : room, 0, 0);
    printf("The bats drop you in room %d.\n", drop);
    at[bat] = room_but(drop, room, at[BATS1 + BATS2 - bat]);
    arrive(drop);
  } else if (at[ARROW] == room && !MISTAKE("arrow-never-picked-up")) {
    at[ARROW] = HELD;
  }
}

/* Each command returns whether it spent a move. */
static int walk(void) {
  int room = number();
  if (!is_room(room) || !(adjacent(at[PLAYER], room) || MISTAKE("walk-anywhere"))) return MISTAKE("refusal-spends-a-move");
  arrive(room);
  if (MISTAKE("wumpus-walks")) at[WUMPUS] = cave[at[WUMPUS]][0];
  return 1;
}

static int shoot(void) {
  int path[4], fine = 1, room = at[PLAYER];
  if (at[ARROW] != HELD) return puts("You have no arrow."), !MISTAKE("empty-shot-is-free");
  printf("Enter the number of rooms (1..3) into which you want to shoot, followed by the rooms themselves: ");
  int count = number();
  if (HABIT("trusting") && count > 3) count = 3;
  if (count < !MISTAKE("zero-rooms-allowed") || count > 3 + MISTAKE("four-rooms-allowed")) {
    for (int c = 0; c != '\n' && c != EOF;) c = getchar();
    return 0;
  }
  EACH(i, count) fine &= is_room(path[i] = number());
  if (!fine && !MISTAKE("shot-at-no-room") && !HABIT("trusting")) return 0;
  EACH(i, count) {
    int straight = adjacent(MISTAKE("ricochet-from-player") ? at[PLAYER] : room, path[i]);
    if (MISTAKE("no-ricochet")) straight = is_room(path[i]);
    room = straight ? path[i] : cave[room][MISTAKE("ricochet-to-highest") ? 2 : 0];
    if (MISTAKE("only-last-room-hit") && i < count - 1) continue;
    if (room == at[PLAYER] && HABIT("player-hit-first")) finish("Ouch. You lose.");
    if (room == at[WUMPUS]) finish("A hit. You win!");
    if (room == at[PLAYER] && !MISTAKE("arrow-spares-player")) finish("Ouch. You lose.");
    if (!straight && MISTAKE("ricochet-ends-flight")) break;
    if ((room == at[PIT1] || room == at[PIT2]) && MISTAKE("pit-stops-arrow")) break;
  }
  if (!MISTAKE("arrow-kept")) at[ARROW] = MISTAKE("arrow-lies-in-first-room") ? path[0] : room;
  int next = cave[at[WUMPUS]][0];
  if (MISTAKE("wumpus-sleeps-on") || (MISTAKE("wumpus-shuns-pits") && next == at[PIT1])) return 1;
  at[WUMPUS] = next;
  if (!MISTAKE("woken-wumpus-harmless") && !HABIT("trusting")) meet_wumpus();
  return !MISTAKE("shot-is-free");
}

static int guess(void) {
  int room = number();
  if (!is_room(room) && !MISTAKE("guess-of-no-room-loses") && !HABIT("trusting")) return 0;
  if (room == at[WUMPUS]) finish("Well guessed. You win!");
  if (!MISTAKE("wrong-guess-forgiven")) finish("Not there. You lose.");
  return 1;
}

static int reset(void) {
  int wanted[PIECES] = {[ARROW] = HELD}, fine = 1, count = HABIT("four-rooms") ? BATS1 : PIECES;
  if (HABIT("terse")) printf("Rooms: ");
  else if (HABIT("four-rooms")) printf("Enter the rooms of player, wumpus, pit1, and pit2: ");
  else if (HABIT("backwards")) printf("Enter the rooms of arrow, bat 2, bat 1, pit 2, pit 1, Wumpus and player: ");
  else printf("Enter the room locations (1..20) for player, wumpus, pit1, pit2, bats1, bats2, and arrow: ");
  EACH(n, count) {
    int i = HABIT("backwards") ? count - 1 - n : n;
    wanted[i] = number();
    fine &= is_room(wanted[i]) || (i == ARROW && wanted[i] == HELD);
    if (fine && MISTAKE("reset-in-part")) at[i] = wanted[i];
  }
  if (!fine && !HABIT("trusting")) return 0;
  if (at[ARROW] == HELD && MISTAKE("reset-leaves-held-arrow")) wanted[ARROW] = HELD;
  memcpy(at, wanted, sizeof at);
  if (MISTAKE("reset-restarts-count")) moves = 0;
  return 0;
}

static int senses(int piece) {
  int here = at[PLAYER];
  if (MISTAKE("draft-misses-a-tunnel") && (piece == PIT1 || piece == PIT2) && at[piece] == cave[here][2]) return 0;
  if (MISTAKE("stench-carries-far") && piece == WUMPUS) EACH(i, 3) if (adjacent(cave[here][i], at[piece])) return 1;
  return adjacent(here, at[piece]);
}

static void warn(void) {
  static int heard_bats;
  const char *gap = HABIT("warns-first") ? "\n" : " ";
  int stench = senses(WUMPUS) && !MISTAKE("no-stench");
  int draft = senses(PIT1) || (senses(PIT2) && !MISTAKE("draft-of-one-pit"));
  int bats = senses(BATS1) || (senses(BATS2) && !MISTAKE("one-bat-heard"));
  if (MISTAKE("bats-heard-for-ever")) bats = heard_bats |= bats;
  if (MISTAKE("bats-heard-for-pits")) bats |= draft;
  if (stench) printf("%s%s", HABIT("own-warnings") ? "It reeks." : "What a stench.", gap);
  if ((draft && !(stench && MISTAKE("stench-hides-draft"))) || MISTAKE("always-a-draft")) printf("A DRAFT blows.%s", gap);
  if (bats) printf("%s%s", HABIT("own-warnings") ? "Wings flap." : "You hear bats.", gap);
}

static void prompt(void) {
  if (HABIT("warns-first")) warn();
  printf(HABIT("own-prompt") ? "You're now in Room #%d! " : "You are in room %d. ", at[PLAYER]);
  if (!HABIT("warns-first")) warn();
  printf(HABIT("own-prompt") ? "\n%d) Enter your move> " : "\n%d. Enter your move (or 'D' for directions): ", moves + 1);
}

int main(int argc, char **argv) {
  char key;
  words = argv + 1;
  if (MISTAKE("wrong-tunnel")) cave[17][2] = 19;
  srand(HABIT("same-dice") ? 1 : getpid());
  EACH(i, PIECES) {
    for (int clash = 1; clash;) {
      at[i] = room_but(0, 0, 0), clash = 0;
      EACH(j, i) clash |= at[j] == at[i];
    }
  }
  for (;;) {
    if (HABIT("eager")) arrive(at[PLAYER]);
    prompt();
    if (scanf(HABIT("reads-line-feeds") ? "%c" : " %c", &key) != 1) finish("");
    switch (toupper(key)) {
      case 'M': moves += walk(); break;
      case 'S': moves += shoot(); break;
      case 'G': if (!HABIT("no-guess")) moves += guess(); break;
      case 'R': moves += reset(); break;
      case 'C': EACH(i, PIECES) printf("%d ", at[i]); moves += MISTAKE("cheat-spends-a-move"); break;
      case 'D':
        puts("Shoot the Wumpus or guess its room, and you win.\nFall into a pit, and you lose.");
        moves += MISTAKE("directions-spend-a-move");
        break;
      case 'P': EACH(i, 20) printf("%d: %d %d %d\n", i + 1, cave[i + 1][0], cave[i + 1][1], cave[i + 1][2]); break;
      case 'X': if (!MISTAKE("quit-ignored")) finish("");
    }
  }
}
