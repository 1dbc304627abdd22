#include "walk.h"

static Lane *lane;
static const u8 *tiles;
static i16 anchor, leftmost, word_start;
static u8 placed[SIZE + 1];

static void fill_square(i16 position, Arc state, u16 used);

/* `arc` is that of the tile at `position`, and `used` the part that is laid out so far. */
static void go_right(i16 position, Arc arc, u16 used) {
  while (tiles[position + 1]) {
    if (!(arc = find_arc(follow(arc), tiles[++position] & ARC_LETTER))) return;
  }
  if (*arc & ARC_ACCEPTS && used) offer_play(lane, word_start, position, placed, &parts[used]);
  if (position + 1 < SIZE && (arc = follow(arc))) fill_square(position + 1, arc, used);
}

static void go_left(i16 position, Arc arc, u16 used) {
  while (tiles[position - 1]) {
    if (!(arc = find_arc(follow(arc), tiles[--position] & ARC_LETTER))) return;
  }
  Arc state = follow(arc);
  if (*arc & ARC_ACCEPTS && used && !tiles[anchor + 1]) offer_play(lane, position, anchor, placed, &parts[used]);
  word_start = position;
  if (state && (*state & ARC_LETTER) == 0) go_right(anchor, state, used);
  if (state && position > leftmost) fill_square(position - 1, state, used);
}

static void fill_square(i16 position, Arc arc, u16 used) {
  u32 allowed = lane->squares[position].allowed, next = (whole_rack() - used)->tiles;
  u32 own = allowed & next, blanked = next & 1 ? allowed : 0;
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

/* Where a play that belongs to the anchor can start at the earliest. */
static u16 leftmost_start(void) {
  i16 start = anchor;
  while (tiles[anchor] && tiles[start - 1]) start--;
  while (start > 0 && !lane->squares[start - 1].is_anchor && !tiles[start - 2]) start--;
  return start;
}

void walk_from(Lane *anchor_lane, u16 position) {
  lane = anchor_lane;
  tiles = tiles_of(lane);
  anchor = position;
  leftmost = leftmost_start();
  if (!tiles[anchor]) return fill_square(anchor, graph_root, 0);
  Arc arc = find_arc(graph_root, tiles[anchor] & ARC_LETTER);
  if (arc) go_left(anchor, arc, 0);
}
