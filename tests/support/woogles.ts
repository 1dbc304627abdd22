// Writes a transcript as Woogles would, following its .proto files, for the readers' tests.
import { formatMove } from "../../lib/rules/notation.ts";
import { formatTiles } from "../../lib/rules/tiles.ts";

const TYPES = {
  "play": [0, "TILE_PLACEMENT_MOVE"],
  "withdrawn": [1, "PHONY_TILES_RETURNED"],
  "pass": [2, "PASS"],
  "challenge": [3, "CHALLENGE_BONUS"],
  "exchange": [4, "EXCHANGE"],
  "end-bonus": [5, "END_RACK_PTS"],
  "time": [6, "TIME_PENALTY"],
  "end-penalty": [7, "END_RACK_PENALTY"],
};
const SCORE_FIELDS = { "play": "score", "challenge": "bonus", "end-bonus": "endRackPoints" };

/** `go` is Go's own JSON: snake case, and enums as numbers. Zeros are left out. */
export function wooglesJson(
  { header, rules, events, scores, end },
  { document = false, go = false } = {},
) {
  const spell = (tiles, zero = "?") =>
    document ? btoa(String.fromCharCode(...tiles)) : formatTiles(rules.tiles, tiles, zero);
  const written = events.flatMap(({ player, rack, action, score, total, note }) => {
    const event = {
      playerIndex: player,
      type: TYPES[action.kind][go ? 0 : 1],
      rack: spell(action.kind === "end-bonus" ? action.tiles : rack),
      [SCORE_FIELDS[action.kind] ?? "lostScore"]: Math.abs(score),
      cumulative: total,
      note,
      ...action.kind === "exchange" && { exchanged: spell(action.tiles) },
      ...action.kind === "play" && {
        row: action.row,
        column: action.column,
        direction: go ? Number(action.down) : action.down ? "VERTICAL" : "HORIZONTAL",
        position: formatMove(rules.tiles, action).split(" ")[0],
        playedTiles: spell(action.tiles, "."),
      },
    };
    if (action.kind !== "end-bonus") return [event];
    return [{ playerIndex: 1 - player, type: go ? 2 : "PASS", rack: event.rack }, event];
  });
  const game = {
    events: written,
    players: header.players.map(({ name, nick = name }) => ({ nickname: nick, realName: name })),
    version: 2,
    lexicon: header.lexicon,
    letterDistribution: rules.tiles.name,
    playState: end === "unfinished" ? 0 : go ? 2 : "GAME_OVER",
    [document ? "currentScores" : "finalScores"]: scores,
  };
  const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return JSON.parse(
    JSON.stringify(game),
    (_, value) =>
      value?.constructor !== Object ? value : Object.fromEntries(
        Object.entries(value).filter(([, field]) => field)
          .map(([name, field]) => [go ? snake(name) : name, field]),
      ),
  );
}
