#include "referee.h"

static u8 in_lane[SIZE + 1], word[SIZE + 1];

/* Reads the `count` tiles as a play along one lane. */
static const char *read_lane(u8 placed[SIZE][SIZE], u16 count, Lane *lane, Move *play) {
  const u8 *tiles = tiles_of(lane);
  i16 first = SIZE, last = 0;
  bool touches = false;
  for (i16 at = 0; at < SIZE; at++) {
    in_lane[at] = lane->index < SIZE ? placed[lane->index][at] : placed[at][lane->index - SIZE];
    if (!in_lane[at]) continue;
    if (first == SIZE) first = at;
    last = at;
    count--;
  }
  if (count > 0) return "NOT IN ONE LINE";
  while (tiles[first - 1]) first--;
  while (tiles[last + 1]) last++;
  for (i16 at = first; at <= last; at++) {
    if (!(word[at] = in_lane[at] | tiles[at])) return "THERE IS A GAP";
    touches |= tiles[at] || lane->squares[at].cross_multiplier || (!tiles_on_board && at == CENTRE &&
               (lane->index == CENTRE || lane->index == SIZE + CENTRE));
  }
  if (!touches) return tiles_on_board ? "MUST TOUCH A TILE" : "MUST COVER THE STAR";
  Arc arc = walk_back(graph_root, word + first, word + last);
  if (!arc || !(*arc & ARC_ACCEPTS)) return "NOT A WORD";
  for (i16 at = first; at <= last; at++) {
    if (in_lane[at] && !(lane->squares[at].allowed & letter_bits[in_lane[at] & ARC_LETTER])) return "BAD CROSS WORD";
  }
  write_play(play, lane, first, last, in_lane);
  play->score = score_play(lane, first, last, in_lane);
  return 0;
}

const char *read_play(u8 placed[SIZE][SIZE], Move *play) {
  u16 count = 0, first_row = 0, last_row = 0, last_column = 0;
  for (u16 row = 0; row < SIZE; row++) {
    for (u16 column = 0; column < SIZE; column++) {
      if (!placed[row][column]) continue;
      if (count++ == 0) first_row = row;
      last_row = row;
      last_column = column;
    }
  }
  if (count == 0) return "PLACE SOME TILES";
  const u8 *beside = tiles_of(&lanes[last_row]) + last_column;
  bool is_across = count > 1 ? first_row == last_row : beside[-1] || beside[1];
  return read_lane(placed, count, &lanes[is_across ? last_row : SIZE + last_column], play);
}
