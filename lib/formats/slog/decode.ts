// Replays a stored game under the rules, so that a corrupt one cannot pass for a game.
import { at, InputError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { Scorekeeper } from "../../game/scorekeeper.ts";
import type { GameHeader, Transcript } from "../../game/transcript.ts";
import { type EndAdjustment, endAdjustments } from "../../rules/ending.ts";
import { Game } from "../../rules/game.ts";
import { moveFault } from "../../rules/legality.ts";
import { type Move, tilesUsed } from "../../rules/move.ts";
import { type Rack, RACK_SIZE, tilesOfCounts } from "../../rules/rack.ts";
import { type Rules, STANDARD_RULES } from "../../rules/rules.ts";
import { DEAL_BYTES, type SlogGame, TURN_BYTES } from "./encode.ts";
import { MOVE_BYTES, RACK_BYTES, readMove, readRack, readScore } from "./moves.ts";

/** Puts these tiles on top of the bag, to be drawn next. */
function stack(bag: number[], tiles: Rack): void {
  for (const [index, tile] of tiles.entries()) {
    const top = bag.length - 1 - index;
    const place = top < 0 ? -1 : bag.lastIndexOf(tile, top);
    if (place < 0) throw new InputError("A drawn tile is not in the bag");
    [bag[place], bag[top]] = [bag[top], tile];
  }
}

/** The game, after `visit` has seen it before each move, with the draw on top of the bag. */
export function replayGame(
  stored: SlogGame,
  rules: Rules = STANDARD_RULES,
  visit?: (game: Game, move: Move) => void,
): Game {
  const { body, startingScores } = stored;
  const bag = tilesOfCounts(rules.tiles.counts);
  const deal = [...readRack(body, 0), ...readRack(body, RACK_BYTES)];
  if (deal.length !== 2 * RACK_SIZE) throw new InputError("A starting rack is not full");
  stack(bag, deal);
  const game = new Game(rules, new Random(0), [startingScores[0], startingScores[1]], bag);
  for (let turn = 0; turn < stored.turns; turn++) {
    at(`Turn ${turn + 1}`, () => {
      const start = DEAL_BYTES + turn * TURN_BYTES;
      const move = readMove(body, start, game.board);
      const drawn = readRack(body, start + MOVE_BYTES);
      const fault = game.end === "unfinished"
        ? moveFault(game.position(), move)
        : "A move after the end of the game";
      if (fault) throw new InputError(fault);
      if (drawn.length !== Math.min(bag.length, tilesUsed(move).length)) {
        throw new InputError("The wrong number of tiles is drawn");
      }
      stack(bag, drawn);
      visit?.(game, move);
      game.apply(move);
    });
  }
  return game;
}

export function decodeGame(stored: SlogGame, id: string, lexicon?: string): Transcript {
  const { body, scores, sampledTurn, flags, eligibleStart } = stored;
  const game = replayGame(stored);
  const header: GameHeader = {
    id,
    ...lexicon === undefined ? {} : { lexicon },
    players: [{ name: "Player 1" }, { name: "Player 2" }],
    ...game.startingScores.some(Boolean) && { startingScores: [...game.startingScores] },
    ...eligibleStart > 0 && { randomPlies: eligibleStart + 1 },
    slog: { sampledTurn, flags },
  };
  const keeper = new Scorekeeper(game.rules, game.startingScores);
  const totals = [...game.startingScores];
  for (const [turn, { player, rack, move }] of game.turns.entries()) {
    const score = readScore(body, DEAL_BYTES + turn * TURN_BYTES);
    totals[player] += score;
    keeper.add({ player, rack, action: move, score }, turn + 1);
  }
  // The file does not say how the end was counted, but its final scores do.
  const last = game.turns.at(-1)?.player ?? 0;
  const counts = (["tournament", "split"] as const).map((endScoring) =>
    game.end === "unfinished" ? [] : endAdjustments({ ...game.rules, endScoring }, game.racks, last)
  );
  const agrees = (count: EndAdjustment[]): boolean =>
    totals.every((total, seat) =>
      total + (count.find(({ player }) => player === seat)?.score ?? 0) === scores[seat]
    );
  for (const { kind, player, tiles, score } of counts.find(agrees) ?? counts[0]) {
    keeper.add({ player, rack: game.racks[player], action: { kind, tiles }, score }, stored.turns);
  }
  if (!counts.some(agrees)) keeper.warn("The final scores do not follow from the moves");
  return { ...keeper.finish(header), scores: [scores[0], scores[1]], racks: game.racks };
}
