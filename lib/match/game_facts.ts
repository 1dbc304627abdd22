// What statistics need of a game, from the game itself or from its record.
import { type Conceded, concessionOf } from "../formats/concession.ts";
import type { GameRecord, TurnRecord } from "../formats/game_record.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { type EventKind, type GameHeader, isTurn, type Transcript } from "../game/transcript.ts";
import type { GameEnd, Seat } from "../rules/ending.ts";
import { isBingo } from "../rules/move.ts";
import { parseMove } from "../rules/notation.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { type Rules, STANDARD_RULES } from "../rules/rules.ts";
import { Fingerprint } from "./repeats.ts";

/** With fewer events that score, two different games could well have the same scores. */
const TELLING_SCORES = 12;

/** What statistics need of a game. Arrays are by seat. */
export interface GameFacts {
  readonly names: readonly string[];
  readonly scores: readonly number[];
  readonly conceded?: Conceded;
  readonly bingos: readonly number[];
  readonly turns: number;
  readonly exchanges: number;
  /** The seat of the player whose rates these are, if the game says. */
  readonly firstPlayerSeat?: Seat;
  readonly firstMoverSeat: Seat;
  readonly pair?: string;
  /** What the draws added to the chance of winning. */
  readonly luck?: readonly number[];
  readonly lexicon?: string;
  readonly variant?: string;
  /** The same for two copies of a game, be they GCG or records. */
  readonly fingerprint?: number;
}

function factsOf<Entry extends { player: Seat; score: number }>(
  header: GameHeader,
  end: GameEnd,
  { variant, layout }: Rules,
  scores: readonly number[],
  entries: readonly Entry[],
  kindOf: (entry: Entry) => EventKind,
  playsAll: (entry: Entry) => boolean,
): GameFacts {
  const bingos = [0, 0];
  const print = new Fingerprint();
  let [turns, exchanges, scoring] = [0, 0, 0];
  let given = header.givenTurns ?? 0;
  let firstMoverSeat = entries[0]?.player ?? 0;
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    const kind = kindOf(entry);
    print.number(entry.score);
    if (entry.score) scoring++;
    if (isTurn({ kind }) && given-- > 0) continue;
    if (isTurn({ kind }) && turns++ === 0) firstMoverSeat = entry.player;
    if (kind === "exchange") exchanges++;
    if (kind !== "play" || !playsAll(entry)) continue;
    if (index + 1 === entries.length || kindOf(entries[index + 1]) !== "withdrawn") {
      bingos[entry.player]++;
    }
  }
  const { players, firstPlayerSeat, pair, luck, lexicon, description } = header;
  const names = players.map(({ name }) => name);
  print.text(names[0]).text(names[1]).number(scores[0]).number(scores[1]);
  if (scoring < TELLING_SCORES) print.text(`${header.id}`);
  return {
    names,
    scores,
    conceded: concessionOf({ players, description, end }),
    bingos,
    turns,
    exchanges,
    firstPlayerSeat,
    firstMoverSeat,
    pair,
    luck,
    lexicon,
    variant: layout.name === STANDARD_RULES.layout.name ? variant : `${variant} on ${layout.name}`,
    fingerprint: print.finish(),
  };
}

export function factsOfTranscript({ header, rules, scores, events, end }: Transcript): GameFacts {
  return factsOf(
    header,
    end,
    rules,
    scores,
    events,
    ({ action }) => action.kind,
    ({ action }) => action.kind === "play" && isBingo(action),
  );
}

/** Without replaying it, which would make `stats` the slow end of a pipe. */
export function factsOfRecord(record: GameRecord, overrides: Overrides): GameFacts {
  const rules = rulesOf(record, overrides);
  const playsAll = ({ move }: TurnRecord): boolean =>
    move.length > RACK_SIZE + 2 && isBingo(parseMove(rules.tiles, move));
  return factsOf(
    record,
    record.end,
    rules,
    record.scores,
    record.turns,
    ({ kind }) => kind,
    playsAll,
  );
}
