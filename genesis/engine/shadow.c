#include "shadow.h"

#include "anagram.h"
#include "filter.h"

/* Spans wait in a list for each point of their bound. The first and last lists take all beyond. */
enum { MAX_SPANS = 768, LISTS = 192, LOWEST_LISTED = -32 };

typedef enum { OPEN, FILLED, CLOSED } CellKind;

/* A square as this rack sees it, with the best tile that fits there. */
typedef struct {
  u8 kind, is_anchor;
  u16 word_multiplier;
  /* In eighths: what it adds to the word beyond a placed tile's face value, and what it scores across. */
  u16 in_word, across;
  u32 key;
} Cell;

static Span spans[MAX_SPANS], *spans_end, *lists[LISTS];
/* By lane, a bit for each position. */
static u16 walked_anchors[LANES], walked_count;
static Cell cells[SIZE + 1];
/* The rack's tiles, and the letters that they can stand for. */
static u32 rack_tiles, rack_letters;
static u16 rack_count;

static void count_anchor(const Span *span) {
  u16 position = span->first, *walked = &walked_anchors[span->lane->index];
  while (!span->lane->squares[position].is_anchor) position++;
  walked_count += !has_letter(*walked, position);
  *walked |= letter_bits[position];
}

static void try_waiting_spans(void) {
  /* A list's bounds end just below the next point. */
  for (i16 level = LISTS - 1; level >= 0 && (level == LISTS - 1 || (level + LOWEST_LISTED + 1) * EIGHTHS > best_move.equity); level--) {
    for (const Span *span = lists[level]; span; span = span->next) {
      if ((i16)(span->base + span->ranking->best) >= best_move.equity && try_span(span)) count_anchor(span);
    }
  }
  for (Span **list = lists; list < lists + LISTS; list++) *list = 0;
  spans_end = spans;
}

static void read_cells(Lane *lane) {
  const u8 *tile = tiles_of(lane);
  const Square *square = lane->squares;
  for (Cell *cell = cells; cell < cells + SIZE; cell++, square++, tile++) {
    cell->is_anchor = square->is_anchor;
    if (*tile) {
      cell->kind = FILLED;
      cell->in_word = EIGHTHS * tile_points[*tile];
      cell->key = letter_keys[*tile & ARC_LETTER];
      continue;
    }
    u32 allowed = square->allowed & square->before_run;
    cell->kind = allowed & rack_letters ? OPEN : CLOSED;
    cell->word_multiplier = square->word_multiplier;
    cell->in_word = cell->across = 0;
    if (cell->kind == CLOSED || (square->letter_multiplier == 1 && !square->cross_multiplier)) continue;
    u16 points = EIGHTHS * best_class_of((allowed | 1) & rack_tiles)->points;
    cell->in_word = (u16)(square->letter_multiplier - 1) * points;
    cell->across = EIGHTHS * square->cross_score + square->cross_multiplier * points;
  }
  cells[SIZE].kind = CLOSED;
}

static inline void queue_span(Lane *lane, u16 first, u16 last, u32 key, const Ranking *ranking, i16 base, i16 bound) {
  i16 level = (bound >> 3) - LOWEST_LISTED;
  Span *span = spans_end++, **list = &lists[level < 0 ? 0 : level < LISTS ? level : LISTS - 1];
  span->next = *list;
  span->key = key;
  span->ranking = ranking;
  span->lane = lane;
  span->base = base;
  span->first = first;
  span->last = last;
  *list = span;
}

static void queue_spans_from(Lane *lane, u16 first, const Cell *cell, const Cell *anchor) {
  const Ranking *ranking = rankings[0];
  u16 in_word = 0, across = 0, multiplier = 1, room = rack_count;
  u32 key = 0;
  bool is_plain = true;
  for (u16 last = first;; last++, cell++) {
    if (cell->kind == FILLED) {
      key += cell->key;
      is_plain = false;
    } else {
      if (cell->kind == CLOSED || room-- == 0) return;
      across += cell->across;
      ranking++;
      if (cell->word_multiplier > 1) {
        multiplier *= cell->word_multiplier;
        ranking = &rankings[(multiplier < HIGHEST_RANKED_MULTIPLIER ? multiplier : HIGHEST_RANKED_MULTIPLIER) - 1][rack_count - room];
      }
    }
    in_word += cell->in_word;
    if (cell < anchor || cell[1].kind == FILLED || room == rack_count) continue;
    i16 worth = is_plain ? ranking->best_word : ranking->best, base = across + in_word;
    if (worth == NO_WORTH) continue;
    if (multiplier > 1) {
      base += (u16)(multiplier - 1) * in_word;
      if (multiplier > HIGHEST_RANKED_MULTIPLIER) base += times(EIGHTHS * (multiplier - HIGHEST_RANKED_MULTIPLIER), ranking->most_points);
    }
    if (ranking->count == RACK_SIZE) base += EIGHTHS * BINGO_BONUS;
    if ((i16)(base + worth) >= best_move.equity) queue_span(lane, first, last, key, ranking, base, base + worth);
  }
}

static void queue_spans(Lane *lane) {
  const Cell *anchor = 0;
  read_cells(lane);
  /* From the right, so that `anchor` is the nearest that a word from `first` can reach. */
  for (i16 first = SIZE - 1, gap = 0, after_anchor = 0; first >= 0; first--) {
    const Cell *cell = &cells[first];
    if (cell->is_anchor) anchor = cell, gap = 0, after_anchor = first + 1;
    if (cell->kind == CLOSED) anchor = 0;
    if (!anchor || (cell->kind == OPEN && ++gap > (i16)rack_count)) continue;
    if (first > 0 && cell[-1].kind == FILLED) continue;
    /* The anchor of a run of tiles is its last. */
    if (cell->kind == FILLED && after_anchor < SIZE && !(lane->squares[after_anchor].after_run & rack_letters)) continue;
    queue_spans_from(lane, first, cell, anchor);
  }
}

u16 search_spans(void) {
  enum { MOST_IN_A_LANE = SIZE * RACK_SIZE };
  rank_rack();
  forget_words();
  rack_count = whole_rack()->count;
  rack_tiles = whole_rack()->tiles;
  rack_letters = rack_tiles & 1 ? ANY_LETTER : rack_tiles;
  spans_end = spans;
  walked_count = 0;
  for (Lane *lane = lanes; lane < lanes + LANES; lane++) {
    walked_anchors[lane->index] = 0;
    if (spans_end > spans + MAX_SPANS - MOST_IN_A_LANE) try_waiting_spans();
    if (lane->anchor_count > 0) queue_spans(lane);
  }
  try_waiting_spans();
  return walked_count;
}
