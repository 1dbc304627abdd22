/* What the title and a game look like. */
#ifndef SCREEN_H
#define SCREEN_H

#include "../engine/game.h"
#include "paint.h"

enum { NOWHERE = -1 };

/* A person's turn in the making. */
typedef struct {
  u8 placed[SIZE][SIZE];
  u8 padding;
  i16 row, column, is_down;
  /* The rack's slots, a bit each: those that are on the board, and those picked for exchange. */
  u16 used, picked;
  i16 slot;
} Draft;

void show_title(u16 choice);
/* `human` is the seat of the person, whose opponent's rack stays hidden, or NOWHERE. */
void show_new_game(i16 human);
/* `draft` may be 0. */
void show_game(const Draft *draft);
/* Before the move is made. */
void note_move(const Move *move);
void show_message(const char *text, Colour ink);

#endif
