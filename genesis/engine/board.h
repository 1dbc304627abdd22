/* The board as 15 rows and 15 columns. Each lane holds all that a play along it needs. */
#ifndef BOARD_H
#define BOARD_H

#include "graph.h"

enum { LANES = 2 * SIZE, CENTRE = SIZE / 2 };

typedef struct {
  /* The letters that make a word across the lane. */
  u32 allowed;
  /* The letters that can come before the tiles that are next in the lane, and those that can come after
     the tiles just before, in a word that starts with those. */
  u32 before_run, after_run;
  /* What the board's tiles score in that word, and how many times a tile here counts in it. */
  u16 cross_score, cross_multiplier;
  u16 letter_multiplier, word_multiplier;
  /* Every play covers an anchor, and belongs to the first that it covers. */
  u16 is_anchor;
} Square;

typedef struct {
  Square squares[SIZE];
  /* Positions -1 and SIZE are empty too: see `tiles_of`. */
  u8 padded_tiles[SIZE + 3];
  /* Rows first, then columns. */
  u16 index;
  u16 anchor_count;
} Lane;

typedef enum { PLAY, EXCHANGE, PASS } MoveKind;

typedef struct {
  u16 kind, lane, start, length;
  /* Equities are eighths of a point. */
  i16 score, equity;
  /* For a play, 0 is a tile that is already there. */
  u8 tiles[SIZE + 1];
} Move;

extern Lane lanes[LANES];
extern u16 tiles_on_board;
/* By tile, so a blanked letter finds 0. */
extern u8 tile_points[256];

static inline u8 *tiles_of(Lane *lane) { return lane->padded_tiles + 1; }

void clear_board(void);
void place_play(const Move *play);
/* `placed` has a tile for each empty position from `first` to `last`. */
i16 score_play(Lane *lane, u16 first, u16 last, const u8 *placed);
void write_play(Move *play, Lane *lane, u16 first, u16 last, const u8 *placed);

#endif
