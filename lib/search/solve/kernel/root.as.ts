// Starts a search from the board and the tiles that the host has shown.
import {
  CHOSEN_BYTES,
  CHOSEN_DOWN,
  CHOSEN_LINE,
  GUESSED,
  PROVEN,
  SHOWN_BAG,
  SHOWN_BYTES,
  SHOWN_OTHER_RACK,
  SHOWN_RACK,
  STOPPED,
} from "../kernel_layout.ts";
import { followBoard } from "../../../movegen/kernel/board.as";
import { laneAt } from "../../../movegen/kernel/lane.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { dealHand, dropListsFrom, listsEnd } from "./hands.as";
import { positionKey, shownBoardKey } from "./keys.as";
import { isProven, isStopped, search, startSearch, tableAnswer, UNANSWERED } from "./negamax.as";
import { Play } from "./play.as";
import { tileOf } from "./racks.as";
import { recall } from "./transpositions.as";

export const shownTiles = reserve(SHOWN_BYTES);
export const chosenMove = reserve(CHOSEN_BYTES);

export function lastOutcome(): i32 {
  return isStopped ? STOPPED : isProven ? PROVEN : GUESSED;
}

/**
 * `passesLeft` more passes end the game; after a play, `passLimit` do. A search of depth 1 never
 * stops. One that `chooses` sets `chosenMove`, which means nothing unless the value is above `alpha`.
 */
export function searchShown(
  passesLeft: i32,
  passLimit: i32,
  depth: i32,
  alpha: i32,
  beta: i32,
  chooses: bool,
): i32 {
  const rack = load<u64>(shownTiles, SHOWN_RACK);
  const other = load<u64>(shownTiles, SHOWN_OTHER_RACK);
  const root = startSearch(passLimit, depth > 1);
  root.bag = load<u64>(shownTiles, SHOWN_BAG);
  root.passesLeft = passesLeft;
  root.boardKey = shownBoardKey();
  root.key = positionKey(root.boardKey, rack, other, root.bag, passesLeft);
  recall(root.key);
  const known = tableAnswer(depth, alpha, beta);
  if (known != UNANSWERED && !chooses) return known;
  followBoard();
  const listsMark = listsEnd;
  root.own = dealHand(0, 0, rack);
  root.other = dealHand(0, 1, other);
  const value = search(root, depth, alpha, beta);
  if (chooses) showChosen(root.chosen);
  dropListsFrom(listsMark);
  return value;
}

function showChosen(play: Play): void {
  for (let at = 0; at < CHOSEN_BYTES; at += 16) v128.store(chosenMove + at, i8x16.splat(0));
  if (!play) return;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    store<u8>(chosenMove + ctz(squares), tileOf(play.tiles, popcnt(squares) - 1));
  }
  store<u8>(chosenMove, laneAt(play.lane).line, CHOSEN_LINE);
  store<bool>(chosenMove, laneAt(play.lane).down, CHOSEN_DOWN);
}
