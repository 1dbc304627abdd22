#ifndef REFEREE_H
#define REFEREE_H

#include "board.h"

/* Makes a play of the tiles that a person has put on empty squares, or returns why there is none. */
const char *read_play(u8 placed[SIZE][SIZE], Move *play);

#endif
