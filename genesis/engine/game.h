/* One game: the bag, the racks, the scores and the end. */
#ifndef GAME_H
#define GAME_H

#include "parts.h"

enum { MAX_TILES = 128 };

typedef struct {
  Rack racks[2];
  i16 scores[2];
  u16 on_turn, scoreless_turns, is_over;
  u16 bag_count;
  u8 bag[MAX_TILES];
  u32 chance;
} Game;

extern Game game;

void start_game(u32 seed);
/* Makes a legal move, draws, and counts the end if it ends the game. */
void make_move(const Move *move);
u16 rack_points(const Rack *rack);

static inline bool may_exchange(void) { return game.bag_count >= RACK_SIZE; }

#endif
