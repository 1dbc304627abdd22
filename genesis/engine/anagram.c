#include "anagram.h"

#include "filter.h"

/* An empty square. The walk takes them leftwards from the pivot, and then rightwards. */
typedef struct {
  u32 allowed;
  /* The letters that must be read after it, the board's and the separator, up to a negative one. */
  const i16 *then;
  u16 position;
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

static void plan_steps(void) {
  const u8 *tiles = tiles_of(puzzle->lane);
  i16 *fixed = fixed_letters;
  Step *step = steps;
  for (i16 position = puzzle->pivot, way = -1, end = puzzle->first;; position += way) {
    if (tiles[position]) {
      *fixed++ = tiles[position] & ARC_LETTER;
    } else {
      *fixed++ = -1;
      step->allowed = puzzle->allowed[position];
      step->then = fixed;
      step++->position = position;
    }
    if (position != end) continue;
    if (way > 0 || puzzle->pivot == puzzle->last) break;
    *fixed++ = 0;
    position = puzzle->pivot, way = 1, end = puzzle->last;
  }
  *fixed = -1;
  last_step = step - 1;
}

/* Offers the word that the steps have reached, with its blanks in each place that they can take. */
static void lay_tiles(const Step *step, const Part *rest) {
  for (; step <= last_step; step++) {
    u16 letter = *step->arc & ARC_LETTER;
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
      if (*arc & ARC_ACCEPTS) lay_tiles(steps, puzzle->part);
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

void solve_puzzle(const Puzzle *wanted) {
  puzzle = wanted;
  plan_steps();
  Arc state = graph_root;
  for (const i16 *fixed = fixed_letters; *fixed >= 0; fixed++) {
    Arc arc = fixed == fixed_letters ? root_arcs[*fixed] : find_arc(state, *fixed);
    if (!arc || !(state = follow(arc))) return;
  }
  walk_steps(state);
}
