// The readers of games' formats, which a command loads only once it meets a game.
export { foreignGames } from "./foreign_games.ts";
export { parseGcg } from "./gcg/parse.ts";
export { decodeGame } from "./slog/decode.ts";
export { readSlog } from "./slog/file.ts";
