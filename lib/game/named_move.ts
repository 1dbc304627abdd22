// Any move as a person names it: in GCG notation, or as it is typed during a game.
import { at, InputError, quote } from "../base/errors.ts";
import { wordJudge } from "../lexicon/judge.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateMove } from "../movegen/rate_move.ts";
import { ANY_WORD, moveFault, type WordJudge } from "../rules/legality.ts";
import { type Move, PASS } from "../rules/move.ts";
import { parseMoveOnBoard, spelledOut } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { parseRack, type Rack, rackOf } from "../rules/rack.ts";
import type { TileSet } from "../rules/tiles.ts";
import { readTypedPlay, standsClear } from "./typed_play.ts";

const EXCHANGE = /^(?:-|(?:x|ex|xchg|exch|exchange|swap)\s)\s*(\D+|[1-7])$/i;

/** A pass or an exchange, if the text is one. */
function parseScorelessMove(set: TileSet, text: string): Move | undefined {
  if (/^(pass|-|-0)$/i.test(text)) return PASS;
  const tiles = EXCHANGE.exec(text)?.[1];
  return tiles ? { kind: "exchange", tiles: parseRack(set, tiles.replaceAll(" ", "")) } : undefined;
}

function orElse(first: () => Move, second: () => Move): Move {
  try {
    return first();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return second();
  }
}

function legal(position: Position, move: Move, isWord: WordJudge): Move {
  const fault = moveFault(position, move, isWord);
  if (fault) throw new InputError(fault);
  return move;
}

/** In GCG notation lower case is a blank, so that reading comes first, if the rack allows it. */
function readMove(position: Position, text: string, isWord: WordJudge, maySkip: boolean): Move {
  const { rules: { tiles }, board } = position;
  const scoreless = parseScorelessMove(tiles, text);
  return scoreless ? legal(position, scoreless, isWord) : orElse(
    () => legal(position, parseMoveOnBoard(tiles, board, text), isWord),
    () => legal(position, readTypedPlay(position, text, isWord, maySkip), isWord),
  );
}

/** A legal move of the rack, valid or not, whose word is the one that is written and no other. */
export function readSpelledMove(position: Position, written: string, isWord: WordJudge): Move {
  return at(`The move ${quote(written)}`, () => {
    const text = written.trim();
    const move = orElse(
      () => readMove(position, text, isWord, false),
      () => readMove(position, text, ANY_WORD, false),
    );
    if (move.kind !== "play" || standsClear(position, text)) return move;
    const whole = spelledOut(position.rules.tiles, position.board, move);
    throw new InputError(`With the tiles beside it that is ${whole}; type the whole word`);
  });
}

/** A legal move of the rack. A valid one may be just its new letters; a phony is spelled out. */
export function readNamedMove(
  position: Position,
  written: string,
  isWord: WordJudge,
  allowsPhony: boolean = false,
): Move {
  const valid = (): Move =>
    at(`The move ${quote(written)}`, () => readMove(position, written.trim(), isWord, true));
  return allowsPhony ? orElse(valid, () => readSpelledMove(position, written, isWord)) : valid();
}

/** The count of an exchange whose tiles are not named, such as "-3". */
export function countExchanged(text: string): number | undefined {
  return Number(EXCHANGE.exec(text.trim())?.[1]) || undefined;
}

/** A move of a player who may hold any of the `hidden` tiles too. Any letters pass for a word. */
export function readUnseenMove(known: Position, written: string, hidden: Rack): Move {
  const position = { ...known, rack: rackOf([...known.rack, ...hidden]) };
  // With so many tiles to choose from, "8g at" could be two blanks.
  const word = written.trim().split(/\s+/).at(-1)!;
  const isPlain = written === written.toLowerCase() ||
    (word === word.toLowerCase() && !word.includes("."));
  const text = isPlain ? written.toUpperCase() : written;
  return readNamedMove(position, text, ANY_WORD);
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
