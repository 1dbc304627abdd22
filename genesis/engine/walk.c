#include "walk.h"

/* For each step of multiplier on a premium square beside a vowel of the opening play. */
enum { OPENING_VOWEL_PENALTY = 3 };

Move best_move;

static Lane *lane;
static const u8 *tiles;
static const Scope *scope;
static i16 anchor, leftmost, word_start;
static u8 placed[SIZE + 1];

void forget_best_move(void) {
  best_move.kind = PASS;
  best_move.length = best_move.score = 0;
  best_move.equity = INT16_MIN;
}

static bool is_better(const Move *move, const Move *other) {
  if (move->equity != other->equity) return move->equity > other->equity;
  if (move->score != other->score) return move->score > other->score;
  if (move->kind != other->kind) return move->kind < other->kind;
  if (move->lane != other->lane) return move->lane < other->lane;
  if (move->start != other->start) return move->start < other->start;
  if (move->length != other->length) return move->length < other->length;
  u16 at = 0;
  while (at + 1 < move->length && move->tiles[at] == other->tiles[at]) at++;
  return move->tiles[at] < other->tiles[at];
}

void offer_move(const Move *move) {
  if (is_better(move, &best_move)) best_move = *move;
}

static i16 opening_penalty(u16 first, u16 last) {
  i16 steps = 0;
  for (u16 position = first; position <= last; position++) {
    if (!pack->vowels[placed[position] & ARC_LETTER]) continue;
    for (u16 row = CENTRE - 1; row <= CENTRE + 1; row += 2) {
      steps += pack->letter_multipliers[row][position] + pack->word_multipliers[row][position] - 2;
    }
  }
  return steps * OPENING_VOWEL_PENALTY;
}

/* A lone tile that forms words both ways counts once, as a play across. */
static bool is_listed_across(u16 first, const Part *part) {
  if (part->count > 1 || lane->index < SIZE) return false;
  while (tiles[first]) first++;
  return lane->squares[first].cross_multiplier != 0;
}

static __attribute__((noinline)) void finish_word(u16 first, u16 last, u16 used) {
  const Part *part = &parts[used];
  Move play;
  play.score = score_play(lane, first, last, placed);
  play.equity = EIGHTHS * play.score + part->leave_value;
  if (play.equity < best_move.equity || is_listed_across(first, part)) return;
  if (tiles_on_board == 0) play.equity -= opening_penalty(first, last);
  write_play(&play, lane, first, last, placed);
  offer_move(&play);
}

static void fill_square(i16 position, Arc state, u16 used);

/* `arc` is that of the tile at `position`, and `used` the part that is laid out so far. */
static void go_right(i16 position, Arc arc, u16 used) {
  while (tiles[position + 1]) {
    if (!(arc = find_arc(follow(arc), tiles[++position] & ARC_LETTER))) return;
  }
  if (*arc & ARC_ACCEPTS && scope->is_wanted[used]) finish_word(word_start, position, used);
  if (position + 1 < SIZE && (arc = follow(arc))) fill_square(position + 1, arc, used);
}

static void go_left(i16 position, Arc arc, u16 used) {
  while (tiles[position - 1]) {
    if (!(arc = find_arc(follow(arc), tiles[--position] & ARC_LETTER))) return;
  }
  Arc state = follow(arc);
  if (scope->starts & (u16)letter_bits[position]) {
    if (*arc & ARC_ACCEPTS && scope->is_wanted[used] && !tiles[anchor + 1]) finish_word(position, anchor, used);
    word_start = position;
    if (state && (*state & ARC_LETTER) == 0) go_right(anchor, state, used);
  }
  if (state && position > leftmost) fill_square(position - 1, state, used);
}

static void fill_square(i16 position, Arc arc, u16 used) {
  u32 allowed = lane->squares[position].allowed, next = scope->next_tiles[used];
  u32 own = allowed & next, blanked = next & 1 ? allowed & scope->blank_letters : 0;
  void (*go_on)(i16, Arc, u16) = position > anchor ? go_right : go_left;
  for (u32 wanted = own | blanked;; arc = next_arc(arc)) {
    u16 letter = *arc & ARC_LETTER;
    u32 bit = letter_bits[letter];
    if (bit > wanted) return;
    if (bit & own) {
      placed[position] = letter;
      go_on(position, arc, used + strides[letter]);
    }
    if (bit & blanked) {
      placed[position] = letter | BLANKED;
      go_on(position, arc, used + strides[BLANK]);
    }
    if (*arc & ARC_IS_LAST) return;
  }
}

u16 leftmost_start(Lane *lane, u16 anchor) {
  const u8 *tiles = tiles_of(lane);
  i16 start = anchor;
  while (tiles[anchor] && tiles[start - 1]) start--;
  while (start > 0 && !lane->squares[start - 1].is_anchor && !tiles[start - 2]) start--;
  return start;
}

void walk_from(Lane *anchor_lane, u16 position, const Scope *wanted) {
  lane = anchor_lane;
  tiles = tiles_of(lane);
  scope = wanted;
  anchor = position;
  for (leftmost = leftmost_start(lane, anchor); !(scope->starts >> leftmost & 1);) leftmost++;
  if (!tiles[anchor]) return fill_square(anchor, graph_root, 0);
  Arc arc = find_arc(graph_root, tiles[anchor] & ARC_LETTER);
  if (arc) go_left(anchor, arc, 0);
}
