#include "shadow.h"

typedef struct {
  /* Of the letters played through. */
  u32 key;
  u16 start, length, count;
  /* What the board's tiles and a bingo add. */
  u16 base_score;
  /* How many times a tile counts on each empty square, highest first. */
  u16 multipliers[RACK_SIZE];
  /* The squares that allow only some letters. */
  u16 limit_count;
  u32 limits[RACK_SIZE];
} Span;

static const Part *whole_rack;
static u32 letter_keys[KINDS], rack_key;
static i16 best_leaves[RACK_SIZE + 1];
static u8 parts_by_size[RACK_SIZE + 1][36];

/* What the spans of the anchor in hand have given. */
static i16 highest_bound;
static Scope *narrowed;

void start_shadows(void) {
  u16 sizes[RACK_SIZE + 1];
  whole_rack = &parts[part_count - 1];
  for (u16 letter = 1; letter < KINDS; letter++) letter_keys[letter] = long_value(&pack->keys[letter]);
  rack_key = 0;
  for (u16 at = 0; at < whole_rack->count; at++) rack_key += letter_keys[whole_rack->held[at]];
  for (u16 count = 0; count <= RACK_SIZE; count++) sizes[count] = 0, best_leaves[count] = INT16_MIN;
  for (u16 index = 1; index < part_count; index++) {
    const Part *part = &parts[index];
    if (part->leave_value > best_leaves[part->count]) best_leaves[part->count] = part->leave_value;
    parts_by_size[part->count][sizes[part->count]++] = index;
    parts_by_size[part->count][sizes[part->count]] = 0;
  }
}

static i16 best_score(const Span *span, const Part *part) {
  u16 score = span->base_score;
  for (u16 at = 0; at < span->count; at++) score += span->multipliers[at] * part->points[at];
  return EIGHTHS * score;
}

static bool meets_limits(const Span *span, const Part *part) {
  if (part->tiles & 1) return true;
  for (u16 at = 0; at < span->limit_count; at++) {
    if (!(span->limits[at] & part->tiles)) return false;
  }
  return true;
}

/* What a blank may stand for in a bingo on this span; none if there is no such word. Most racks
   have no bingo, and without this every roomy anchor would have to be walked in full. */
static u32 bingo_letters(const Span *span) {
  u32 key = span->key + rack_key, letters = 0;
  if (span->length > LONGEST_FILTERED || whole_rack->held[1] == BLANK) return ANY_LETTER;
  if (whole_rack->held[0] != BLANK) return may_spell(key) ? ANY_LETTER : 0;
  for (u16 letter = 1; letter <= LETTERS; letter++) {
    if (may_spell(key + letter_keys[letter])) letters |= letter_bits[letter];
  }
  return letters;
}

static void widen_scope(const Span *span, i16 top_score, u32 blank_letters) {
  for (const u8 *index = parts_by_size[span->count]; *index; index++) {
    const Part *part = &parts[*index];
    i16 needed = best_move.equity - part->leave_value;
    if (best_move.kind != PASS && (top_score < needed || best_score(span, part) < needed)) continue;
    if (!meets_limits(span, part)) continue;
    narrowed->is_wanted[*index] = true;
    narrowed->starts |= letter_bits[span->start];
    if (part->tiles & 1) narrowed->blank_letters |= blank_letters;
  }
}

static void weigh_span(const Span *span) {
  i16 top_score = best_score(span, whole_rack), bound = top_score + best_leaves[span->count];
  if (bound < best_move.equity || (!narrowed && bound <= highest_bound)) return;
  u32 blank_letters = span->count == RACK_SIZE ? bingo_letters(span) : ANY_LETTER;
  if (!blank_letters) return;
  if (narrowed) widen_scope(span, top_score, blank_letters);
  else highest_bound = bound;
}

static void insert_multiplier(Span *span, u16 at, const Square *square, u16 word_multiplier) {
  u16 multiplier = square->letter_multiplier * word_multiplier + square->cross_multiplier;
  for (; at > 0 && span->multipliers[at - 1] < multiplier; at--) span->multipliers[at] = span->multipliers[at - 1];
  span->multipliers[at] = multiplier;
}

static void weigh_spans_from(Lane *lane, u16 start, u16 anchor) {
  const u8 *tiles = tiles_of(lane);
  const Square *filled[RACK_SIZE];
  u16 points = 0, word_multiplier = 1, cross_scores = 0;
  Span span;
  span.key = span.count = span.limit_count = 0;
  span.start = start;
  for (u16 position = start; position < SIZE; position++) {
    const Square *square = &lane->squares[position];
    if (tiles[position]) {
      span.key += letter_keys[tiles[position] & ARC_LETTER];
      points += tile_points[tiles[position]];
    } else {
      if (span.count == whole_rack->count) return;
      if (square->cross_multiplier) {
        if (!(square->allowed & (whole_rack->tiles & 1 ? ANY_LETTER : whole_rack->tiles))) return;
        span.limits[span.limit_count++] = square->allowed;
        cross_scores += square->cross_score;
      }
      if (square->word_multiplier > 1) {
        word_multiplier *= square->word_multiplier;
        for (u16 at = 0; at < span.count; at++) insert_multiplier(&span, at, filled[at], word_multiplier);
      }
      insert_multiplier(&span, span.count, square, word_multiplier);
      filled[span.count++] = square;
    }
    if (position < anchor || position == start || tiles[position + 1] || span.count == 0) continue;
    span.length = position - start + 1;
    span.base_score = points * word_multiplier + cross_scores + (span.count == RACK_SIZE ? BINGO_BONUS : 0);
    weigh_span(&span);
  }
}

static void weigh_spans(Lane *lane, u16 anchor) {
  const u8 *tiles = tiles_of(lane);
  i16 leftmost = leftmost_start(lane, anchor), room = whole_rack->count;
  for (i16 start = anchor; start >= leftmost && (tiles[start] || room-- > 0); start--) {
    if (!tiles[start - 1]) weigh_spans_from(lane, start, anchor);
  }
}

i16 bound_anchor(Lane *lane, u16 anchor) {
  narrowed = 0;
  highest_bound = INT16_MIN;
  weigh_spans(lane, anchor);
  return highest_bound;
}

bool scope_anchor(Lane *lane, u16 anchor, Scope *scope) {
  narrowed = scope;
  scope->starts = scope->blank_letters = 0;
  for (u16 index = 0; index < part_count; index++) scope->next_tiles[index] = scope->is_wanted[index] = 0;
  weigh_spans(lane, anchor);
  /* A part is worth reaching if it is wanted, or on the way to one that is. */
  for (u16 index = part_count - 1; index > 0 && scope->starts; index--) {
    if (!scope->is_wanted[index] && !scope->next_tiles[index]) continue;
    const Part *part = &parts[index];
    for (const u8 *tile = part->held; tile < part->held + part->count; tile++) {
      scope->next_tiles[index - strides[*tile]] |= letter_bits[*tile];
    }
  }
  return scope->starts != 0;
}
