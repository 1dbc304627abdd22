// Any move as a person names it: in GCG notation, or as it is typed during a game.
import { at, InputError, quote } from "../base/errors.ts";
import { wordJudge } from "../lexicon/judge.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateMove } from "../movegen/rate_move.ts";
import { moveFault, type WordJudge } from "../rules/legality.ts";
import { type Move, PASS } from "../rules/move.ts";
import { parseMoveOnBoard } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { parseRack, type Rack, rackOf } from "../rules/rack.ts";
import type { TileSet } from "../rules/tiles.ts";
import { readTypedPlay } from "./typed_play.ts";

const EXCHANGE = /^(?:-|(?:x|ex|xchg|exch|exchange|swap)\s)\s*(\D+|[1-7])$/i;

/** A pass or an exchange, if the text is one. */
function parseScorelessMove(set: TileSet, text: string): Move | undefined {
  if (/^(pass|-|-0)$/i.test(text)) return PASS;
  const tiles = EXCHANGE.exec(text)?.[1];
  return tiles ? { kind: "exchange", tiles: parseRack(set, tiles.replaceAll(" ", "")) } : undefined;
}

/** In GCG notation lower case is a blank, so that reading comes first, if the rack allows it. */
function readPlay(position: Position, text: string, isWord: WordJudge): Move {
  try {
    const written = parseMoveOnBoard(position.rules.tiles, position.board, text);
    if (!moveFault(position, written, isWord)) return written;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return readTypedPlay(position, text, isWord);
}

/** A legal move of the rack. Even where a phony is allowed, a valid reading comes first. */
export function readNamedMove(
  position: Position,
  written: string,
  isWord: WordJudge,
  allowsPhony: boolean = false,
): Move {
  return at(`The move ${quote(written)}`, () => {
    const text = written.trim();
    const move = parseScorelessMove(position.rules.tiles, text) ?? readPlay(position, text, isWord);
    const fault = moveFault(position, move, allowsPhony ? undefined : isWord);
    if (fault) throw new InputError(fault);
    return move;
  });
}

/** The count of an exchange whose tiles are not named, such as "-3". */
export function countExchanged(text: string): number | undefined {
  return Number(EXCHANGE.exec(text.trim())?.[1]) || undefined;
}

/** A move of a player who may hold any of the `hidden` tiles too. Any letters pass for a word. */
export function readUnseenMove(known: Position, written: string, hidden: Rack): Move {
  const position = { ...known, rack: rackOf([...known.rack, ...hidden]) };
  const anyWord = (): boolean => true;
  // With so many tiles to choose from, "8g at" could be two blanks.
  const word = written.trim().split(/\s+/).at(-1)!;
  const isPlain = written === written.toLowerCase() ||
    (word === word.toLowerCase() && !word.includes("."));
  const text = isPlain ? written.toUpperCase() : written;
  return readNamedMove(position, text, anyWord);
}

/** Legal moves that a person named, with their static equities. */
export function namedMoves(
  engine: Engine,
  position: Position,
  texts: readonly string[],
  allowsPhonies: boolean = false,
): RatedMove[] {
  const isWord = wordJudge(engine.lexicon.graph, engine.rules.variant);
  return texts.map((text) =>
    rateMove(engine, position, readNamedMove(position, text, isWord, allowsPhonies))
  );
}
