#ifndef HUMAN_H
#define HUMAN_H

#include "../engine/board.h"

/* A legal move from the pad. It lasts until the next. */
const Move *ask_for_move(void);

#endif
