/* Text, and the squares that boards and racks are made of. */
#ifndef PAINT_H
#define PAINT_H

#include "hardware.h"

enum { GLYPHS = 64, SQUARE_WIDTH = 12, SQUARE_HEIGHT = 13 };

/* From the space on. "*" is a star, and ">" and "^" are arrows across and down. */
extern const u8 font[GLYPHS][GLYPH_HEIGHT];

typedef struct {
  u16 letter;
  u16 ink, face, edge;
} Look;

/* Once, before any text. */
void spread_font(void);
/* Fills up to `width` characters. Lower case, a blank's letter, is shown in a colour of its own. */
void paint_text(u16 x, u16 y, const char *text, u16 width, Colour ink);
/* An edge of WHITE goes all round, as the cursor. Any other is a shadow below and to the right. */
void paint_square(u16 x, u16 y, const Look *look);

#endif
