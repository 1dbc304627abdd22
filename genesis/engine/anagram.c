#include "anagram.h"

#include "filter.h"

enum { MAX_LISTED = 255, ASKED_BEFORE_LISTING = 2 };

/* An empty square. The walk takes them leftwards from the pivot, and then rightwards. */
typedef struct {
  u32 allowed;
  /* The letters that must be read after it, the board's and the separator, up to a negative one. */
  const i16 *then;
  u16 position;
  /* Its letter in the word that was last reached. */
  u16 letter;
  /* The rest is where the walk stands: the tiles in hand before this square is filled, the arc that
     fills it, and the later letters that are still to be tried. */
  const Part *rest;
  u32 blank_letters;
  Arc arc;
  u32 untried;
} Step;

static const Puzzle *puzzle;
static Step steps[RACK_SIZE], *last_step;
static i16 fixed_letters[SIZE + RACK_SIZE + 2];
static u8 placed[SIZE + 1];

/* The words of the whole rack alone. A count above MAX_LISTED means that there was no room for them. */
static u8 listed[MAX_LISTED][RACK_SIZE + 1];
static u16 listed_count, plain_bingos_asked;
static bool is_listing;

static void plan_steps(u16 pivot) {
  const u8 *tiles = tiles_of(puzzle->lane);
  i16 *fixed = fixed_letters;
  Step *step = steps;
  for (i16 position = pivot, way = -1, end = puzzle->first;; position += way) {
    if (tiles[position]) {
      *fixed++ = tiles[position] & ARC_LETTER;
    } else {
      *fixed++ = -1;
      step->allowed = is_listing ? ANY_LETTER : puzzle->allowed[position];
      step->then = fixed;
      step++->position = position;
    }
    if (position != end) continue;
    if (way > 0 || pivot == puzzle->last) break;
    *fixed++ = 0;
    position = pivot, way = 1, end = puzzle->last;
  }
  *fixed = -1;
  last_step = step - 1;
}

/* Offers the word that the steps have reached, with its blanks in each place that they can take. */
static void lay_tiles(const Step *step, const Part *rest) {
  for (; step <= last_step; step++) {
    u16 letter = step->letter;
    if (rest->tiles & 1) {
      placed[step->position] = letter | BLANKED;
      lay_tiles(step + 1, without(rest, BLANK));
    }
    if (!has_letter(rest->tiles, letter)) return;
    placed[step->position] = letter;
    rest = without(rest, letter);
  }
  offer_play(puzzle->lane, puzzle->first, puzzle->last, placed, puzzle->part);
}

static __attribute__((noinline)) void take_word(void) {
  for (Step *step = steps; step <= last_step; step++) step->letter = *step->arc & ARC_LETTER;
  if (!is_listing) return lay_tiles(steps, puzzle->part);
  if (listed_count++ >= MAX_LISTED) return;
  for (u16 at = 0; at < RACK_SIZE; at++) listed[listed_count - 1][at] = steps[at].letter;
}

/* A letter takes a blank only when its own tiles have run out, so each word is reached once.
   It does not recurse, because a call costs as much as a step. */
static void walk_steps(Arc arc) {
  Step *step = steps;
  step->rest = puzzle->part;
  step->blank_letters = puzzle->blank_letters;
  u32 untried = step->allowed & (step->rest->tiles | step->blank_letters);
  for (;;) {
    if (!(arc = find_any_arc(arc, &untried))) goto back;
    step->arc = arc;
    step->untried = untried;
    u16 letter = *arc & ARC_LETTER;
    for (const i16 *fixed = step->then; *fixed >= 0; fixed++) {
      if (!(arc = find_arc(follow(arc), *fixed))) goto next;
    }
    if (step == last_step) {
      if (*arc & ARC_ACCEPTS) take_word();
      goto next;
    }
    const Part *rest = step->rest;
    u32 blank_letters = step->blank_letters;
    if (has_letter(rest->tiles, letter)) {
      rest = without(rest, letter);
    } else if (blank_letters = 0, (rest = without(rest, BLANK))->tiles & 1) {
      blank_letters = missing_letters(puzzle->key + letter_keys[letter], puzzle->last - puzzle->first + 1);
      if (!blank_letters) goto next;
    }
    untried = step[1].allowed & (rest->tiles | blank_letters);
    if (!untried || !(arc = follow(arc))) goto next;
    step++;
    step->rest = rest;
    step->blank_letters = blank_letters;
    continue;
  back:
    if (step == steps) return;
    step--;
  next:
    if (!(untried = step->untried)) goto back;
    arc = next_arc(step->arc);
  }
}

static void walk_from_pivot(u16 pivot) {
  plan_steps(pivot);
  Arc state = graph_root;
  for (const i16 *fixed = fixed_letters; *fixed >= 0; fixed++) {
    Arc arc = fixed == fixed_letters ? root_arcs[*fixed] : find_arc(state, *fixed);
    if (!arc || !(state = follow(arc))) return;
  }
  walk_steps(state);
}

static void lay_listed_words(void) {
  plan_steps(puzzle->first);
  for (u16 index = 0; index < listed_count; index++) {
    Step *step = steps;
    for (const u8 *letter = listed[index]; step <= last_step && has_letter(step->allowed, *letter); step++) step->letter = *letter++;
    if (step > last_step) lay_tiles(steps, puzzle->part);
  }
}

void forget_words(void) { listed_count = plain_bingos_asked = 0; }

/* A bingo through no tiles has the same words on every span. Listing them costs more than one walk
   among a span's limits, so it waits until a second span asks. */
void solve_puzzle(const Puzzle *wanted) {
  puzzle = wanted;
  bool is_plain_bingo = puzzle->part->count == RACK_SIZE && puzzle->last - puzzle->first + 1 == RACK_SIZE;
  if (is_plain_bingo && ++plain_bingos_asked == ASKED_BEFORE_LISTING) {
    is_listing = true;
    walk_from_pivot(puzzle->first);
    is_listing = false;
  }
  if (is_plain_bingo && plain_bingos_asked >= ASKED_BEFORE_LISTING && listed_count <= MAX_LISTED) lay_listed_words();
  else walk_from_pivot(puzzle->pivot);
}
