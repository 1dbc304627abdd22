#include "paint.h"

/* For four bits of a glyph, the four pixels that they cover. */
static const u16 pixels[16] = {0x0000, 0x000f, 0x00f0, 0x00ff, 0x0f00, 0x0f0f, 0x0ff0, 0x0fff,
                               0xf000, 0xf00f, 0xf0f0, 0xf0ff, 0xff00, 0xff0f, 0xfff0, 0xffff};

/* The font as `paint_glyph` takes it. */
static u16 spread_glyphs[GLYPHS][2 * GLYPH_HEIGHT + 2];

static u16 four_of(Colour colour) { return (u16)colour * (u16)0x1111; }

static u16 overlay(u16 ground, u16 bits, u16 ink) { return ground ^ ((ground ^ ink) & pixels[bits & 15]); }

static u16 glyph_of(u16 letter) {
  if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
  return letter >= ' ' && letter < ' ' + GLYPHS ? letter - ' ' : 0;
}

void spread_font(void) {
  for (u16 glyph = 0; glyph < GLYPHS; glyph++) {
    for (u16 row = 0; row < GLYPH_HEIGHT; row++) {
      spread_glyphs[glyph][row] = pixels[font[glyph][row] >> 4];
      spread_glyphs[glyph][GLYPH_HEIGHT + row] = pixels[font[glyph][row] & 15];
    }
  }
}

void paint_text(u16 x, u16 y, const char *text, u16 width, Colour ink) {
  u16 plain = four_of(ink);
  for (; width > 0; width--, x += GLYPH_WIDTH) {
    char letter = *text ? *text++ : ' ';
    paint_glyph(x, y, spread_glyphs[glyph_of(letter)], letter >= 'a' ? four_of(PINK) : plain);
  }
}

void paint_square(u16 x, u16 y, const Look *look) {
  enum { TOP = 2, LAST = SQUARE_HEIGHT - 1 };
  const u8 *glyph = font[glyph_of(look->letter)];
  u16 rows[SQUARE_HEIGHT], face = four_of(look->face), ink = four_of(look->ink), edge = four_of(look->edge);
  bool is_framed = look->edge == WHITE;
  for (u16 column = 0, shift = 8; column < SQUARE_WIDTH; column += 4, shift -= 4) {
    u16 sides = (is_framed ? 0x803 : 0x001) >> shift, ground = overlay(face, sides, edge), inked = overlay(ink, sides, edge);
    for (u16 row = 0; row < LAST; row++) rows[row] = ground;
    for (u16 row = 0; row < GLYPH_HEIGHT; row++) rows[TOP + row] = overlay(ground, (u16)(glyph[row] << 2) >> shift, inked);
    rows[LAST] = edge;
    if (is_framed) rows[0] = rows[LAST - 1] = edge;
    paint_column(x + column, y, rows, SQUARE_HEIGHT);
  }
}
