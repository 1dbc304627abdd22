#include "span.h"

#include "anagram.h"
#include "filter.h"

/* An empty square that allows only some letters, or counts its tile more often than the word does. */
typedef struct {
  u32 allowed;
  /* How much more often, in eighths. */
  u16 extra;
  u16 position;
  /* For the part in hand: the class of its best tile that fits. */
  const PointClass *best;
} Special;

static Puzzle puzzle;
/* Highest `extra` first. */
static Special specials[RACK_SIZE], *specials_end;
/* In eighths: what the board's tiles and a bingo add, and how often the word counts a tile. */
static u16 base_score, word_weight;
static i16 longest_run_end;

static void add_special(u32 allowed, u16 extra, u16 position) {
  Special *special = specials_end++;
  for (; special > specials && special[-1].extra < extra; special--) *special = special[-1];
  special->allowed = allowed;
  special->extra = extra;
  special->position = position;
}

static void study_span(const Span *span) {
  const u8 *tiles = tiles_of(span->lane);
  const Square *start = &span->lane->squares[span->first], *square = start;
  u16 first = span->first, last = span->last, multiplier = 1, points = 0, cross_scores = 0, run = 0, longest_run = 0;
  puzzle.lane = span->lane, puzzle.first = first, puzzle.last = last;
  for (u16 position = first; position <= last; position++, square++) {
    if (square->word_multiplier > 1 && !tiles[position]) multiplier *= square->word_multiplier;
  }
  specials_end = specials;
  longest_run_end = -1;
  square = start;
  for (u16 position = first; position <= last; position++, square++) {
    if (tiles[position]) {
      points += tile_points[tiles[position]];
      if (++run > longest_run) longest_run = run, longest_run_end = position;
      continue;
    }
    u32 allowed = square->allowed & square->before_run;
    if (run > 0 && first + run == position) allowed &= square->after_run;
    run = 0;
    puzzle.allowed[position] = allowed;
    u16 extra = square->cross_multiplier;
    if (square->letter_multiplier > 1) extra += (u16)(square->letter_multiplier - 1) * multiplier;
    if (!extra && allowed == ANY_LETTER) continue;
    cross_scores += square->cross_score;
    add_special(allowed, EIGHTHS * extra, position);
  }
  word_weight = EIGHTHS * multiplier;
  base_score = points * word_weight + EIGHTHS * (cross_scores + (span->ranking->count == RACK_SIZE ? BINGO_BONUS : 0));
}

/* By how much the part could beat `best_move`, if each special square got the best tile that fits it.
   Negative also if it could not with the best tiles on the best squares, one on each. */
static int32_t slack_of(const Part *part) {
  u16 if_each_fits = 0, if_in_order = 0;
  const u8 *points = part->points;
  for (Special *special = specials; special < specials_end; special++) {
    u32 fitting = (special->allowed | 1) & part->tiles;
    if (!fitting) return -1;
    special->best = best_class_of(fitting);
    if (!special->extra) continue;
    if_each_fits += special->extra * special->best->points;
    if_in_order += special->extra * *points++;
  }
  int32_t slack = (i16)(base_score + times(word_weight, part->total_points) + part->leave_value) - best_move.equity;
  return slack + if_in_order < 0 ? -1 : slack + if_each_fits;
}

/* Keeps off each special square the tiles that would lose more than the slack there, and picks the
   pivot. False if that leaves a square with no letter. */
static bool narrow_puzzle(int32_t slack) {
  u16 fewest = UINT16_MAX;
  puzzle.pivot = puzzle.first;
  for (const Special *special = specials; special < specials_end; special++) {
    u32 tiles = 0;
    for (const PointClass *class = special->best; class->tiles; class++) {
      if ((u16)(special->extra * (u16)(special->best->points - class->points)) > slack) break;
      tiles |= class->tiles;
    }
    tiles &= puzzle.part->tiles;
    u32 letters = special->allowed & (tiles & 1 ? tiles | puzzle.blank_letters : tiles);
    if (!letters) return false;
    puzzle.allowed[special->position] = letters;
    if (longest_run_end >= 0) continue;
    u16 count = 0;
    for (; letters && count < fewest; letters &= letters - 1) count++;
    if (count < fewest) fewest = count, puzzle.pivot = special->position;
  }
  if (longest_run_end >= 0) puzzle.pivot = longest_run_end;
  return true;
}

bool try_span(const Span *span) {
  u16 length = span->last - span->first + 1;
  bool is_plain = length == span->ranking->count, is_studied = false, is_walked = false;
  for (const Choice *choice = span->ranking->choices; *choice != NO_CHOICE; choice++) {
    if ((i16)(span->base + worth_of(*choice)) < best_move.equity) break;
    const Part *part = part_of(*choice);
    u32 key = span->key + part->key;
    /* The filter is the cheaper test, except for a blank. */
    if (is_plain ? !part->may_be_word : !(part->tiles & 1) && !may_spell(key, length)) continue;
    if (!is_studied) study_span(span), is_studied = true;
    int32_t slack = slack_of(part);
    if (slack < 0) continue;
    puzzle.blank_letters = 0;
    if (part->tiles & 1) {
      puzzle.blank_letters = has_two_blanks(part) ? ANY_LETTER : missing_letters(key, length);
      if (!puzzle.blank_letters) continue;
    }
    puzzle.part = part;
    puzzle.key = key;
    if (!narrow_puzzle(slack)) continue;
    solve_puzzle(&puzzle);
    is_walked = true;
  }
  return is_walked;
}
