// A session's game as GCG. Its description says how to go on with it.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { CHALLENGE_RULES, type ChallengeRule, Referee } from "../game/referee.ts";
import { settingOf } from "../game/setting.ts";
import {
  exchangeCount,
  type GameEvent,
  type GameHeader,
  isTurn,
  SAVED_GAME,
  type Transcript,
} from "../game/transcript.ts";
import { userDataFolder } from "../host/environment.ts";
import { join } from "../host/paths.ts";
import type { Engine } from "../movegen/engine.ts";
import { refill } from "../rules/bag.ts";
import type { Game } from "../rules/game.ts";
import { moveFault } from "../rules/legality.ts";
import type { Move } from "../rules/move.ts";
import { unseenTiles } from "../rules/position.ts";
import { type Rack, rackWithout } from "../rules/rack.ts";
import type { EndScoring } from "../rules/rules.ts";
import type { Sitters } from "./seats.ts";

const DESCRIPTION = new RegExp(
  `^${SAVED_GAME} (.*) v (.*); challenge (\\S+); end scoring (tournament|split)$`,
  "m",
);

export function savedGamesFolder(): string {
  return join(userDataFolder(), "games");
}

export function newSavePath(): string {
  return join(
    savedGamesFolder(),
    `${new Date().toISOString().replace(/[T:.]/g, "-").slice(0, -1)}.gcg`,
  );
}

export function headerOf(
  { rules, lexicon }: Engine,
  [first, second]: Sitters,
  rule: ChallengeRule,
): GameHeader {
  return {
    id: "game",
    ...settingOf(rules, lexicon.name),
    players: [{ name: first.name }, { name: second.name }],
    description:
      `${SAVED_GAME} ${first.spec} v ${second.spec}; challenge ${rule}; end scoring ${rules.endScoring}`,
  };
}

/** Nothing for a game that was saved by another program. */
export function savedSettings(
  { description = "" }: GameHeader,
): { specs: string[]; rule?: ChallengeRule; endScoring: EndScoring } | undefined {
  const [, first, second, rule, endScoring] = DESCRIPTION.exec(description) ?? [];
  if (first === undefined) return undefined;
  const known = CHALLENGE_RULES.find((name) => name === rule);
  return { specs: [first, second], rule: known, endScoring: endScoring as EndScoring };
}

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
