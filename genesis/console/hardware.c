#include "hardware.h"

#include "../engine/log.h"

#define VIDEO_DATA (*(volatile u16 *)0xc00000)
#define VIDEO_CONTROL (*(volatile u16 *)0xc00004)
#define VIDEO_ADDRESS (*(volatile u32 *)0xc00004)
#define PAD_DATA (*(volatile u8 *)0xa10003)
#define PAD_CONTROL (*(volatile u8 *)0xa10009)
#define SOUND_CHIP (*(volatile u8 *)0xc00011)

enum { CELL_ROWS = SCREEN_HEIGHT / 8, CELL_COLUMNS = SCREEN_WIDTH / 8, PLANE = 0xc000 };
enum { MODE_REGISTER = 1, STEP_REGISTER = 15, DEBUG_REGISTER = 30, DISPLAY_OFF = 0x24, DISPLAY_ON = 0x64 };
enum { LINE_MODE_REGISTER = 0, LINE_COUNT_REGISTER = 10, LINE_INTERRUPT_OFF = 4, LINE_INTERRUPT_ON = 0x14 };
enum { FRAMES_BEFORE_REPEAT = 18, FRAMES_A_REPEAT = 5, STACK_FILL = 0x5a5a };
enum { SCAN_LINES_A_SAMPLE = 8, MAX_WAITING_SAMPLES = 64 };

volatile u32 frame_count;

/* While this is set, an interrupt must leave the video chip alone. */
static volatile bool is_video_busy;

extern u16 ram_start[], ram_end[], stack_top[];

static void set_register(u16 number, u8 value) { VIDEO_CONTROL = 0x8000 | number << 8 | value; }

static void write_video_at(u16 address) { VIDEO_ADDRESS = 0x40000000 | (u32)(address & 0x3fff) << 16 | address >> 14; }

static void fill_video(u16 words) {
  set_register(STEP_REGISTER, 2);
  write_video_at(0);
  while (words--) VIDEO_DATA = 0;
}

void start_console(void) {
  /* 40 cells across; planes at 0xc000 and 0xe000, 64 by 32; sprites at 0xf000; scrolling at 0xfc00. */
  static const u8 registers[] = {4, DISPLAY_OFF, 0x30, 0x34, 7, 0x78, 0, 0, 0, 0, 0xff, 0, 0x81, 0x3f, 0, 2, 1, 0, 0};
  /* Blue, green and red, in the order of `Colour`. */
  static const u16 colours[] = {0x200, 0xeee, 0xa88, 0x002, 0xace, 0x48a, 0x2ce, 0xae6, 0x00a, 0x442, 0xca6, 0xc62, 0x88c, 0x22c};
  (void)VIDEO_CONTROL;
  for (u16 number = 0; number < sizeof registers; number++) set_register(number, registers[number]);
  for (u16 channel = 0; channel < 4; channel++) SOUND_CHIP = 0x9f | channel << 5;
  fill_video(0x8000);
  VIDEO_ADDRESS = 0xc0000000;
  for (u16 index = 0; index < sizeof colours / 2; index++) VIDEO_DATA = colours[index];
  VIDEO_ADDRESS = 0x40000010;
  for (u16 index = 0; index < CELL_COLUMNS; index++) VIDEO_DATA = 0;
  /* Cells run down the screen, so a column of pixels is evenly spaced in memory. Cell 0 stays clear. */
  for (u16 row = 0; row < CELL_ROWS; row++) {
    write_video_at(PLANE + 128 * row);
    for (u16 column = 0; column < CELL_COLUMNS; column++) VIDEO_DATA = 1 + column * CELL_ROWS + row;
  }
  PAD_CONTROL = PAD_DATA = 0x40;
  __asm__ volatile("move.w #0x2000, %sr");
}

void clear_screen(void) {
  set_register(MODE_REGISTER, DISPLAY_OFF);
  fill_video(16 * (1 + CELL_ROWS * CELL_COLUMNS));
  set_register(STEP_REGISTER, 4);
  set_register(MODE_REGISTER, DISPLAY_ON);
}

static inline void write_column_at(u16 x, u16 y) {
  write_video_at(32 + (u16)(x >> 3) * (u16)(CELL_ROWS * 32) + 4 * y + (x & 4 ? 2 : 0));
}

void paint_column(u16 x, u16 y, const u16 *rows, u16 count) {
  is_video_busy = true;
  write_column_at(x, y);
  while (count--) VIDEO_DATA = *rows++;
  is_video_busy = false;
}

void paint_glyph(u16 x, u16 y, const u16 *rows, u16 ink) {
  is_video_busy = true;
  for (u16 half = 0; half < 2; half++, x += 4) {
    write_column_at(x, y);
#pragma GCC unroll 7
    for (u16 row = 0; row < GLYPH_HEIGHT; row++) VIDEO_DATA = *rows++ & ink;
  }
  is_video_busy = false;
}

static u8 read_half_of_pad(u8 select) {
  PAD_DATA = select;
  __asm__ volatile("nop\n\tnop");
  return ~PAD_DATA;
}

u16 wait_for_buttons(u32 frames) {
  static u16 held, held_for;
  /* A script that plays the pad waits for this. */
  if (frames > 0) log_line("pad");
  for (u32 began = frame_count, now = began; now - began < frames;) {
    while (frame_count == now) continue;
    now = frame_count;
    u16 before = held;
    held = read_half_of_pad(0x40) & 0x3f;
    held |= (read_half_of_pad(0) & 0x30) << 2;
    held_for = held == before ? held_for + 1 : 0;
    if (held & ~before) return held & ~before;
    if (held_for < FRAMES_BEFORE_REPEAT || !(held & (UP | DOWN | LEFT | RIGHT))) continue;
    held_for -= FRAMES_A_REPEAT;
    return held & (UP | DOWN | LEFT | RIGHT);
  }
  return 0;
}

/* Emulators print what is written to this register, and a console has none such. */
void log_line(const char *text) {
  is_video_busy = true;
  do set_register(DEBUG_REGISTER, *text);
  while (*text++);
  is_video_busy = false;
}

void set_sampling(bool is_on) {
  set_register(LINE_COUNT_REGISTER, SCAN_LINES_A_SAMPLE - 1);
  set_register(LINE_MODE_REGISTER, is_on ? LINE_INTERRUPT_ON : LINE_INTERRUPT_OFF);
}

/* Logs "@" and the address in hexadecimal, as soon as the video chip is free. */
void take_sample(u32 address) {
  static u16 waiting[MAX_WAITING_SAMPLES], count;
  if (count < MAX_WAITING_SAMPLES) waiting[count++] = address;
  while (count > 0 && !is_video_busy) {
    u16 sample = waiting[--count];
    set_register(DEBUG_REGISTER, '@');
    for (i16 shift = 12; shift >= 0; shift -= 4) set_register(DEBUG_REGISTER, "0123456789abcdef"[sample >> shift & 15]);
    set_register(DEBUG_REGISTER, 0);
  }
}

void log_usage(void) {
  const u16 *deepest = ram_end;
  while (*deepest == STACK_FILL) deepest++;
  log_figure("staticBytes", (u32)ram_end - (u32)ram_start);
  log_figure("stackBytes", (u32)stack_top - (u32)deepest);
}

void report_crash(void) { log_line("crash"); }
