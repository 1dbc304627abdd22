/* The data that lib/rom/pack.ts puts after the code. It is all 16-bit words, most significant
   first, so that another machine only has to swap each pair of bytes. */
#ifndef PACK_H
#define PACK_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int16_t i16;

typedef struct {
  u16 high, low;
} Long;

/* `Pack`, and the constants that TypeScript has too. The build writes it from lib/rom/pack_layout.ts. */
#include "layout.h"

extern const Pack *pack;

/* Left to itself, the compiler sometimes calls for a 32-bit product. */
static inline u16 times(u16 one, u16 other) {
#ifdef __m68k__
  __asm__("mulu.w %1,%0" : "+d"(one) : "dm"(other) : "cc");
  return one;
#else
  return one * other;
#endif
}

static inline u32 long_value(const Long *number) { return (u32)number->high << 16 | number->low; }

static inline const u16 *pack_section(const Long *offset) {
  return (const u16 *)pack + long_value(offset);
}

#endif
