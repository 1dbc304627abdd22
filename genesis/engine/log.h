/* An account of the games: GCG's event lines, and lines of a name and a number.
   lib/rom/game_log.ts reads it. */
#ifndef LOG_H
#define LOG_H

#include "game.h"

/* The platform provides this. */
void log_line(const char *text);

/* Each writes at `text`, ends it with a 0, and returns that end. */
char *write_text(char *text, const char *more);
char *write_number(char *text, int32_t number);
char *write_coordinate(char *text, const Move *play);

/* Lower case for a blank's letter, and `zero` for tile 0. */
char letter_of(u8 tile, char zero);

void log_figure(const char *name, u32 number);
void log_move(u16 player, const Move *move, i16 total);
void log_count(u16 player, const Rack *leftover, i16 score, i16 total);

#endif
