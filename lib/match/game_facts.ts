// What statistics need of a game, from the game itself or from its record.
import type { GameRecord, TurnRecord } from "../formats/game_record.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { type EventKind, type GameHeader, isTurn, type Transcript } from "../game/transcript.ts";
import type { Seat } from "../rules/ending.ts";
import { isBingo } from "../rules/move.ts";
import { parseMove } from "../rules/notation.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import type { GameFacts } from "./stats.ts";

function factsOf<Entry extends { player: Seat }>(
  header: GameHeader,
  scores: readonly number[],
  entries: readonly Entry[],
  kindOf: (entry: Entry) => EventKind,
  playsAll: (entry: Entry) => boolean,
): GameFacts {
  const bingos = [0, 0];
  let [turns, exchanges] = [0, 0];
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    const kind = kindOf(entry);
    if (isTurn({ kind })) turns++;
    if (kind === "exchange") exchanges++;
    if (kind !== "play" || !playsAll(entry)) continue;
    if (index + 1 === entries.length || kindOf(entries[index + 1]) !== "withdrawn") {
      bingos[entry.player]++;
    }
  }
  const { players, firstPlayerSeat = 0, pair } = header;
  const names = players.map(({ name }) => name);
  const firstMoverSeat = entries[0]?.player ?? 0;
  return { names, scores, bingos, turns, exchanges, firstPlayerSeat, firstMoverSeat, pair };
}

export function factsOfTranscript({ header, scores, events }: Transcript): GameFacts {
  return factsOf(
    header,
    scores,
    events,
    ({ action }) => action.kind,
    ({ action }) => action.kind === "play" && isBingo(action),
  );
}

/** Without replaying it, which would make `stats` the slow end of a pipe. */
export function factsOfRecord(record: GameRecord, overrides: Overrides): GameFacts {
  const { tiles } = rulesOf(record, overrides);
  const playsAll = ({ move }: TurnRecord): boolean =>
    move.length > RACK_SIZE + 2 && isBingo(parseMove(tiles, move));
  return factsOf(record, record.scores, record.turns, ({ kind }) => kind, playsAll);
}
