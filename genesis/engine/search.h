#ifndef SEARCH_H
#define SEARCH_H

#include "game.h"

/* Of the last search. */
extern u16 anchors_found, anchors_walked;

/* Once, after `pack` is set. */
void open_search(void);
/* The move of highest static equity for the player on turn. It lasts until the next search. */
const Move *find_best_move(void);

#endif
