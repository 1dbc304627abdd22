#include "board.h"

Lane lanes[LANES];
u16 tiles_on_board;
u8 tile_points[256];

/* The lanes whose anchors a play may have changed. */
static bool is_stale[LANES];

static u16 line_of(const Lane *lane) { return lane->index < SIZE ? lane->index : lane->index - SIZE; }

static Lane *lane_across(const Lane *lane, u16 position) {
  return &lanes[lane->index < SIZE ? SIZE + position : position];
}

/* The last tile of a run, or an empty square with a cross word and no tile before it. */
static void mark_anchors(Lane *lane) {
  const u8 *tile = tiles_of(lane);
  lane->anchor_count = 0;
  for (Square *square = lane->squares; square < lane->squares + SIZE; square++, tile++) {
    square->is_anchor = *tile ? !tile[1] : square->cross_multiplier && !tile[-1];
    lane->anchor_count += square->is_anchor;
  }
}

void clear_board(void) {
  for (u16 tile = 0; tile < KINDS; tile++) tile_points[tile] = pack->points[tile];
  for (u16 index = 0; index < LANES; index++) {
    Lane *lane = &lanes[index];
    lane->index = index;
    lane->anchor_count = index == CENTRE;
    for (u16 position = 0; position < SIZE; position++) {
      u16 row = index < SIZE ? index : position, column = index < SIZE ? position : index - SIZE;
      tiles_of(lane)[position] = 0;
      lane->squares[position] = (Square){
          .allowed = ANY_LETTER,
          .before_run = ANY_LETTER,
          .after_run = ANY_LETTER,
          .letter_multiplier = pack->letter_multipliers[row][column],
          .word_multiplier = pack->word_multipliers[row][column],
      };
    }
  }
  /* The board is symmetric, so opening plays down need not be tried. */
  lanes[CENTRE].squares[CENTRE].is_anchor = true;
  tiles_on_board = 0;
}

/* The letters that make one word of the tiles from `first` to `last` and the gap among them. */
static u32 hooks_of(const u8 *first, const u8 *gap, const u8 *last) {
  Arc arc = last > gap ? walk_back(graph_root, gap + 1, last) : walk_back(graph_root, first, gap - 1);
  if (arc && last == gap) arc = find_arc(follow(arc), 0);
  u32 letters = 0;
  for (arc = arc ? follow(arc) : 0; arc; arc = *arc & ARC_IS_LAST ? 0 : next_arc(arc)) {
    Arc end = last > gap && first < gap ? walk_back(follow(arc), first, gap - 1) : arc;
    if (end && *end & ARC_ACCEPTS) letters |= letter_bits[*arc & ARC_LETTER];
  }
  return letters & ANY_LETTER;
}

/* Works out what the lane's tiles allow on an empty square of it, if that is on the board. */
static void rehook(Lane *lane, i16 position) {
  const u8 *tiles = tiles_of(lane);
  if (position < 0 || position >= SIZE) return;
  const u8 *gap = tiles + position, *first = gap, *last = gap;
  u16 points = 0;
  while (first[-1]) points += tile_points[*--first];
  while (last[1]) points += tile_points[*++last];
  Lane *across = lane_across(lane, position);
  Square *square = &across->squares[line_of(lane)];
  square->allowed = hooks_of(first, gap, last);
  square->cross_score = points * square->word_multiplier;
  square->cross_multiplier = square->letter_multiplier * square->word_multiplier;
  is_stale[across->index] = true;
}

/* Works out the squares at both ends of the run of tiles that covers `position`. */
static void close_run(Lane *lane, u16 position) {
  const u8 *tiles = tiles_of(lane);
  i16 first = position, last = position;
  while (tiles[first - 1]) first--;
  while (tiles[last + 1]) last++;
  Arc arc = walk_back(graph_root, tiles + first, tiles + last), state = arc ? follow(arc) : 0;
  Arc separator = find_arc(state, 0);
  if (first > 0) lane->squares[first - 1].before_run = letters_of(state);
  if (last + 1 < SIZE) lane->squares[last + 1].after_run = letters_of(separator ? follow(separator) : 0);
  rehook(lane, first - 1);
  rehook(lane, last + 1);
  is_stale[lane->index] = true;
}

void place_play(const Move *play) {
  Lane *lane = &lanes[play->lane];
  for (u16 at = 0; at < play->length; at++) {
    if (!play->tiles[at]) continue;
    Lane *across = lane_across(lane, play->start + at);
    tiles_of(lane)[play->start + at] = tiles_of(across)[line_of(lane)] = play->tiles[at];
    tiles_on_board++;
    close_run(across, line_of(lane));
  }
  close_run(lane, play->start);
  for (u16 index = 0; index < LANES; index++) {
    if (is_stale[index]) mark_anchors(&lanes[index]);
    is_stale[index] = false;
  }
}

i16 score_play(Lane *lane, u16 first, u16 last, const u8 *placed) {
  const u8 *tiles = tiles_of(lane);
  const Square *square = &lane->squares[first];
  u16 points = 0, multiplier = 1, cross_scores = 0, count = 0;
  for (u16 position = first; position <= last; position++, square++) {
    if (tiles[position]) {
      points += tile_points[tiles[position]];
      continue;
    }
    u16 value = tile_points[placed[position]];
    points += square->letter_multiplier == 1 ? value : (u16)(value * square->letter_multiplier);
    if (square->word_multiplier > 1) multiplier *= square->word_multiplier;
    if (square->cross_multiplier) cross_scores += square->cross_score + value * square->cross_multiplier;
    count++;
  }
  return points * multiplier + cross_scores + (count == RACK_SIZE ? BINGO_BONUS : 0);
}

void write_play(Move *play, Lane *lane, u16 first, u16 last, const u8 *placed) {
  play->kind = PLAY;
  play->lane = lane->index;
  play->start = first;
  play->length = last - first + 1;
  for (u16 at = first; at <= last; at++) play->tiles[at - first] = tiles_of(lane)[at] ? 0 : placed[at];
}
