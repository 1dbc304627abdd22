// What a command loads only once it has a use for it. Each module costs a third of a millisecond,
// and some bring in an npm package or one of Node's, which cost as much as fifty.

interface Modules {
  "../formats/foreign_games.ts": typeof import("../formats/foreign_games.ts");
  "../formats/game_record_reader.ts": typeof import("../formats/game_record_reader.ts");
  "../formats/gcg/parse.ts": typeof import("../formats/gcg/parse.ts");
  "../formats/history.ts": typeof import("../formats/history.ts");
  "../formats/move_json.ts": typeof import("../formats/move_json.ts");
  "../formats/position_record_reader.ts": typeof import("../formats/position_record_reader.ts");
  "../formats/position_record_writer.ts": typeof import("../formats/position_record_writer.ts");
  "../formats/slog/decode.ts": typeof import("../formats/slog/decode.ts");
  "../formats/slog/file.ts": typeof import("../formats/slog/file.ts");
  "../game/moves_after.ts": typeof import("../game/moves_after.ts");
  "../game/game_positions.ts": typeof import("../game/game_positions.ts");
  "../lexicon/judge.ts": typeof import("../lexicon/judge.ts");
  "../match/luck.ts": typeof import("../match/luck.ts");
  "../terminal/moves.ts": typeof import("../terminal/moves.ts");
  "./earlier_run.ts": typeof import("./earlier_run.ts");
  "./input_game.ts": typeof import("./input_game.ts");
  "./games.ts": typeof import("./games.ts");
  "./input_reader.ts": typeof import("./input_reader.ts");
  "./parser.ts": typeof import("./parser.ts");
  "./start_positions.ts": typeof import("./start_positions.ts");
}

const loaded = new Map<keyof Modules, Promise<unknown>>();

/** Deno reads ahead through a literal `import()`, so the name is computed to keep it off start-up. */
export function load<Path extends keyof Modules>(path: Path): Promise<Modules[Path]> {
  if (!loaded.has(path)) loaded.set(path, import(new URL(path, import.meta.url).href));
  return loaded.get(path) as Promise<Modules[Path]>;
}
