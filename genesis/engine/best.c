#include "best.h"

/* For each step of multiplier on a premium square beside a vowel of the opening play. */
enum { OPENING_VOWEL_PENALTY = 3 };

Move best_move;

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

static i16 opening_penalty(u16 first, u16 last, const u8 *placed) {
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
static bool is_listed_across(Lane *lane, u16 first, const Part *part) {
  if (part->count > 1 || lane->index < SIZE) return false;
  while (tiles_of(lane)[first]) first++;
  return lane->squares[first].cross_multiplier != 0;
}

void offer_play(Lane *lane, u16 first, u16 last, const u8 *placed, const Part *part) {
  Move play;
  play.score = score_play(lane, first, last, placed);
  play.equity = EIGHTHS * play.score + part->leave_value;
  if (play.equity < best_move.equity || is_listed_across(lane, first, part)) return;
  if (tiles_on_board == 0) play.equity -= opening_penalty(first, last, placed);
  write_play(&play, lane, first, last, placed);
  offer_move(&play);
}
