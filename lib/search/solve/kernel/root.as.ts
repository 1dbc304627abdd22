// Searches of the position that the host has shown, and of single moves in it. Its lists are made
// when first needed, and serve until the next is shown.
import {
  GUESSED,
  MOVE_BYTES,
  MOVE_DOWN,
  MOVE_LINE,
  PROOF_DEPTH,
  PROVEN,
  SHOWN_BAG,
  SHOWN_BYTES,
  SHOWN_OTHER_RACK,
  SHOWN_RACK,
  STOPPED,
} from "../kernel_layout.ts";
import { followBoard } from "../../../movegen/kernel/board.as";
import { laneAt } from "../../../movegen/kernel/lane.as";
import { size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { boundOf, guessOf, startGuesses } from "./choices.as";
import { isLate } from "./clock.as";
import { dealHand, dropAllLists } from "./hands.as";
import { positionKey, shownBoardKey } from "./keys.as";
import {
  isProven,
  isStopped,
  nodesSearched,
  root,
  search,
  searchAfter,
  setPassLimit,
  settled,
  startSearch,
  tableAnswer,
  UNANSWERED,
} from "./negamax.as";
import { partOf } from "./parts.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";
import { countOf, tileOf } from "./racks.as";
import { noteOuts } from "./replies.as";
import { recall } from "./transpositions.as";

export const shownTiles = reserve(SHOWN_BYTES);
/** A move, going either way. */
export const shownMove = reserve(MOVE_BYTES);

const NEVER: f64 = -1;

const shownPlay = playAt(reserve(PLAY_BYTES));

let isDealt = false;
/** Then the clock may have cut the lists short. */
let wasDealtLate = false;
// The count of nodes when these were last made for the root. Any node searched overwrites them.
let outsNotedAt = NEVER;
let guessesStartedAt = NEVER;

export function lastOutcome(): i32 {
  return isStopped ? STOPPED : isProven ? PROVEN : GUESSED;
}

/** `passesLeft` more passes end the game; after a play, `passLimit` do. */
export function readShown(passesLeft: i32, passLimit: i32): void {
  const rack = load<u64>(shownTiles, SHOWN_RACK);
  const other = load<u64>(shownTiles, SHOWN_OTHER_RACK);
  setPassLimit(passLimit);
  root.bag = load<u64>(shownTiles, SHOWN_BAG);
  root.passesLeft = passesLeft;
  root.boardKey = shownBoardKey();
  root.key = positionKey(root.boardKey, rack, other, root.bag, passesLeft);
  isDealt = false;
}

function deal(depth: i32): void {
  if (isDealt && !(wasDealtLate && depth > 1)) return;
  isDealt = true;
  outsNotedAt = guessesStartedAt = NEVER;
  followBoard();
  dropAllLists();
  root.own = dealHand(0, 0, load<u64>(shownTiles, SHOWN_RACK));
  root.other = dealHand(0, 1, load<u64>(shownTiles, SHOWN_OTHER_RACK));
  wasDealtLate = isLate;
}

/**
 * A search of depth 1 never stops. One that `chooses` sets `shownMove`, which means nothing unless
 * the value is above `alpha`.
 */
export function searchShown(depth: i32, alpha: i32, beta: i32, chooses: bool): i32 {
  startSearch(depth > 1);
  recall(root.key);
  const known = tableAnswer(depth, alpha, beta);
  if (known != UNANSWERED && !chooses) return known;
  deal(depth);
  outsNotedAt = guessesStartedAt = NEVER;
  const value = search(root, min(depth, PROOF_DEPTH), alpha, beta);
  if (chooses) writeMove(root.chosen);
  return value;
}

/** The value of `shownMove`, a play, by a search of `depth` after it. With depth 0 it is only guessed. */
export function searchShownMove(score: i32, depth: i32, alpha: i32, beta: i32): i32 {
  startSearch(depth > 1);
  deal(depth);
  const own = root.own;
  const other = root.other;
  const play = readMove(score);
  if (play.part == own.held && root.bag == 0) return settled(score + 2 * other.whole.points, true);
  if (outsNotedAt != nodesSearched()) noteOuts(other);
  outsNotedAt = nodesSearched();
  const bound = boundOf(play, own, countOf(root.bag));
  if (bound <= alpha) return settled(bound, true);
  if (depth > 0) return searchAfter(root, play, min(depth, PROOF_DEPTH), alpha, beta);
  if (guessesStartedAt != nodesSearched()) startGuesses(own, other);
  guessesStartedAt = nodesSearched();
  return settled(min(guessOf(play, own), bound), false);
}

function readMove(score: i32): Play {
  const play = shownPlay;
  play.tiles = 0;
  play.squares = 0;
  for (let position = 0; position < size; position++) {
    const tile = load<u8>(shownMove + position);
    if (tile == 0) continue;
    play.tiles = play.tiles << 8 | <u64> tile;
    play.squares |= 1 << position;
  }
  play.score = <i16> score;
  play.lane = load<u8>(shownMove, MOVE_LINE) + <u8> size * load<u8>(shownMove, MOVE_DOWN);
  play.part = <u8> partOf(root.own.parts, play.tiles);
  return play;
}

function writeMove(play: Play): void {
  for (let at = 0; at < MOVE_BYTES; at += 16) v128.store(shownMove + at, i8x16.splat(0));
  if (!play) return;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    store<u8>(shownMove + ctz(squares), tileOf(play.tiles, popcnt(squares) - 1));
  }
  store<u8>(shownMove, laneAt(play.lane).line, MOVE_LINE);
  store<bool>(shownMove, laneAt(play.lane).down, MOVE_DOWN);
}
