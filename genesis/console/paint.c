#include "paint.h"

/* For four bits of a glyph, the four pixels that they cover. */
static const u16 pixels[16] = {0x0000, 0x000f, 0x00f0, 0x00ff, 0x0f00, 0x0f0f, 0x0ff0, 0x0fff,
                               0xf000, 0xf00f, 0xf0f0, 0xf0ff, 0xff00, 0xff0f, 0xfff0, 0xffff};

static u16 four_of(Colour colour) { return (u16)colour * (u16)0x1111; }

static u16 overlay(u16 ground, u16 bits, u16 ink) { return ground ^ ((ground ^ ink) & pixels[bits & 15]); }

static const u8 *glyph_of(u16 letter) {
  if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
  return font[letter >= ' ' && letter < ' ' + GLYPHS ? letter - ' ' : 0];
}

void paint_text(u16 x, u16 y, const char *text, u16 width, Colour ink) {
  u16 left[GLYPH_HEIGHT], right[GLYPH_HEIGHT];
  for (; width > 0; width--, x += GLYPH_WIDTH) {
    char letter = *text ? *text++ : ' ';
    const u8 *glyph = glyph_of(letter);
    u16 colour = four_of(letter >= 'a' ? PINK : ink);
    for (u16 row = 0; row < GLYPH_HEIGHT; row++) {
      left[row] = pixels[glyph[row] >> 4] & colour;
      right[row] = pixels[glyph[row] & 15] & colour;
    }
    paint_column(x, y, left, GLYPH_HEIGHT);
    paint_column(x + 4, y, right, GLYPH_HEIGHT);
  }
}

void paint_square(u16 x, u16 y, const Look *look) {
  enum { TOP = 2, LAST = SQUARE_HEIGHT - 1 };
  const u8 *glyph = glyph_of(look->letter);
  u16 rows[SQUARE_HEIGHT], face = four_of(look->face), ink = four_of(look->ink), edge = four_of(look->edge);
  bool is_framed = look->edge == WHITE;
  for (u16 column = 0, shift = 8; column < SQUARE_WIDTH; column += 4, shift -= 4) {
    u16 sides = (is_framed ? 0x803 : 0x001) >> shift;
    for (u16 row = 0; row < SQUARE_HEIGHT; row++) {
      u16 bits = row >= TOP && row < TOP + GLYPH_HEIGHT ? glyph[row - TOP] << 2 >> shift : 0;
      bool is_edge = row == LAST || (is_framed && (row == 0 || row == LAST - 1));
      rows[row] = is_edge ? edge : overlay(overlay(face, bits, ink), sides, edge);
    }
    paint_column(x + column, y, rows, SQUARE_HEIGHT);
  }
}
