#include "../engine/log.h"
#include "../engine/search.h"
#include "human.h"
#include "screen.h"

enum { SECOND = 60, IDLE_BEFORE_DEMO = 15 * SECOND, WATCH = 1 };

/* A move's frames count everything from the start of the search to the last pixel. */
static void play_turn(bool is_human) {
  u32 began = frame_count;
  set_sampling(pack->is_profiled);
  if (!is_human) show_message("THINKING...", GREY);
  const Move *move = is_human ? ask_for_move() : find_best_move();
  if (!is_human) {
    log_figure("anchors", anchors_found);
    log_figure("walked", anchors_walked);
  }
  note_move(move);
  make_move(move);
  show_game(0);
  set_sampling(false);
  if (!is_human) log_figure("frames", frame_count - began);
}

/* Between two computers' moves it waits `pause` frames. Returns false if START broke the game off. */
static bool play_game(u32 seed, i16 human, u32 pause) {
  start_game(seed);
  show_new_game(human);
  while (!game.is_over) {
    play_turn(game.on_turn == human);
    if (pause == 0) continue;
    show_message("START:TITLE", GREY);
    if (wait_for_buttons(pause) & START) return false;
  }
  i16 winner = game.scores[1] > game.scores[0];
  const char *result = human == NOWHERE ? (winner ? "BLUE WINS" : "GOLD WINS") : winner == human ? "YOU WIN" : "THE COMPUTER WINS";
  show_message(game.scores[0] == game.scores[1] ? "A DRAW" : result, WHITE);
  log_usage();
  log_line("over");
  return true;
}

/* Returns the choice. Left alone, it chooses a game to watch. */
static u16 run_title(void) {
  clear_screen();
  for (u16 choice = 0;; choice = !choice) {
    show_title(choice);
    u16 buttons = wait_for_buttons(IDLE_BEFORE_DEMO);
    if (buttons == 0) return WATCH;
    if (buttons & (START | BUTTON_A)) return choice;
  }
}

int main(void) {
  pack = (const Pack *)PACK_ADDRESS;
  start_console();
  spread_font();
  open_search();
  u32 seed = long_value(&pack->first_seed);
  for (u16 games = 0; games < pack->batch_games; games++) play_game(seed++, NOWHERE, 0);
  /* Again and again, to push the last lines out of an emulator's buffer. */
  while (pack->batch_games > 0) log_line("done");
  for (bool is_seeded = seed != 0;; seed++) {
    bool watches = run_title() == WATCH;
    /* When a person presses a button is the only chance that the console has. */
    if (!is_seeded) seed += frame_count;
    if (play_game(seed, watches ? NOWHERE : (i16)(seed & 1), watches ? SECOND : 0)) {
      wait_for_buttons(watches ? IDLE_BEFORE_DEMO : FOREVER);
    }
  }
}
