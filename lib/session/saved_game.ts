// From a saved game to one that goes on.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import type { ChallengeRule } from "../game/challenge_rules.ts";
import { Referee } from "../game/referee.ts";
import { exchangeCount, type GameEvent, isTurn, type Transcript } from "../game/transcript.ts";
import type { Engine } from "../movegen/engine.ts";
import { refill } from "../rules/bag.ts";
import type { Game } from "../rules/game.ts";
import { moveFault } from "../rules/legality.ts";
import type { Move } from "../rules/move.ts";
import { unseenTiles } from "../rules/position.ts";
import { type Rack, rackWithout } from "../rules/rack.ts";

/** Plays the game again with the racks that it records. Any tiles that it does not know are drawn. */
export function resumeGame(
  engine: Engine,
  saved: Transcript,
  rule: ChallengeRule,
  random: Random,
): Referee {
  const referee = new Referee(engine, rule, random);
  const { events } = saved;
  const dealBefore = (index: number): void => {
    const rackOf = (seat: number): Rack =>
      events.find(({ player, action }, at) => at >= index && player === seat && isTurn(action))
        ?.rack ?? saved.racks[seat];
    if (referee.game.end === "unfinished") deal(referee.game, [rackOf(0), rackOf(1)], random);
  };
  if (saved.header.startingScores) throw new InputError("A game with a handicap cannot be resumed");
  for (const [index, event] of events.entries()) {
    const { player, action, score, note } = event;
    if (action.kind === "withdrawn") referee.withdraw();
    else if (action.kind === "challenge") {
      dealBefore(index);
      referee.award(player, score);
    } else if (isTurn(action) && referee.game.end === "unfinished") {
      dealBefore(index);
      referee.move(moveOf(event, referee.game), note);
    } else if (isTurn(action) && action.kind !== "pass") {
      const turn = referee.game.turns.length + 1;
      throw new InputError(`Cannot resume at turn ${turn}: By these rules the game has ended`);
    }
  }
  dealBefore(events.length);
  return referee;
}

function moveOf({ player, action, computedScore }: GameEvent, game: Game): Move {
  const isCount = action.kind === "exchange" && action.tiles.length === 0;
  const move =
    (isCount
      ? { kind: "exchange", tiles: game.racks[player].slice(0, exchangeCount(action)) }
      : action) as Move;
  const fault = player !== game.onTurn
    ? "The players do not alternate, with the first player first"
    : computedScore === undefined
    ? moveFault(game.position(), move)
    : "The move is miscounted";
  if (fault) throw new InputError(`Cannot resume at turn ${game.turns.length + 1}: ${fault}`);
  return move;
}

function deal(game: Game, known: readonly Rack[], random: Random): void {
  let rest: Rack = unseenTiles({ ...game, rack: [] });
  const racks = known.map((rack) => {
    const held = rackWithout(rack, rackWithout(rack, rest));
    rest = rackWithout(rest, held);
    return held;
  });
  const bag = random.shuffle([...rest]);
  racks.forEach((rack, seat) => game.racks[seat] = refill(rack, bag, game.racks[seat].length));
  game.bag.splice(0, Infinity, ...bag);
}
