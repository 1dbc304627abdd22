/* The console. The screen is used as a bitmap of 320 by 224, painted in columns four pixels wide. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include "../engine/pack.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 224, GLYPH_WIDTH = 8, GLYPH_HEIGHT = 7 };

typedef enum { NIGHT, WHITE, GREY, INK, TILE, TILE_EDGE, GOLD, MINT, RED, FELT, SKY, BLUE, PINK, BRICK } Colour;

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, BUTTON_B = 16, BUTTON_C = 32, BUTTON_A = 64, START = 128 };

extern volatile u32 frame_count;

void start_console(void);
void clear_screen(void);
/* `x` is a multiple of 4. Each word is a row of four pixels. */
void paint_column(u16 x, u16 y, const u16 *rows, u16 count);
/* Two columns of GLYPH_HEIGHT rows, each masked by `ink`. */
void paint_glyph(u16 x, u16 y, const u16 *rows, u16 ink);
/* The buttons that go down next, or 0 after `frames` frames. A held direction repeats. */
u16 wait_for_buttons(u32 frames);
/* While it is on, the log gets the program counter 28 times a frame. */
void set_sampling(bool is_on);
/* How much RAM has been used. */
void log_usage(void);

#define FOREVER UINT32_MAX

#endif
