// The games of a match. Each follows from the seed and its own number, whoever plays it and when.
import { Random } from "../base/random.ts";
import { settingOf } from "../game/setting.ts";
import { type GameHeader, type Transcript, transcriptOfGame } from "../game/transcript.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Player } from "../players/player.ts";
import { randomPlayer } from "../players/random.ts";
import { createPlayer, type PreparedPlayer } from "../players/registry.ts";
import type { Seat } from "../rules/ending.ts";
import { Game } from "../rules/game.ts";

/** Plain data, so it can cross to a worker. */
export interface Match {
  readonly engine: Engine;
  readonly players: readonly [PreparedPlayer, PreparedPlayer];
  readonly seed: number;
  /** Each bag is played twice, with the seats swapped. */
  readonly pairs: boolean;
  /** The mean count of opening turns that are played at random. */
  readonly randomOpeningMean?: number;
  /** One player starts with up to this many points. */
  readonly randomHandicapMax?: number;
}

export interface PlayedGame {
  /** From 0. */
  readonly index: number;
  readonly game: Game;
  /** The seat of the match's first player. */
  readonly firstPlayerSeat: Seat;
  readonly randomPlies: number;
}

// Streams of chance. They are apart so that a player's choices cannot change the bag.
const [BAG, OPENING, CHOICES] = [0, 1, 2];

/** Seats the players on this thread, and returns what plays a game by its number. */
export async function startMatch(match: Match): Promise<(index: number) => Promise<PlayedGame>> {
  const { engine, seed, pairs, randomOpeningMean = 0, randomHandicapMax = 0 } = match;
  const players = await Promise.all(match.players.map((player) => createPlayer(player, engine)));
  const opener = randomPlayer(engine);
  return async (index) => {
    const deal = pairs ? Math.floor(index / 2) : index;
    const firstPlayerSeat = index % 2 as Seat;
    const opening = new Random(seed, deal, OPENING);
    const choices = new Random(seed, deal, CHOICES);
    const randomPlies = Math.round(-randomOpeningMean * Math.log(1 - opening.float()));
    const handicap: [number, number] = [0, 0];
    handicap[opening.below(2)] = opening.below(randomHandicapMax + 1);
    const game = new Game(engine.rules, new Random(seed, deal, BAG), handicap);
    while (game.end === "unfinished") {
      const isOpening = game.turns.length < randomPlies;
      const player: Player = isOpening ? opener : players[game.onTurn ^ firstPlayerSeat];
      const move = player.choose(game.position(), isOpening ? opening : choices);
      game.apply(move instanceof Promise ? await move : move);
    }
    return { index, game, firstPlayerSeat, randomPlies: Math.min(randomPlies, game.turns.length) };
  };
}

/** The players' names, told apart if they are the same. */
function playerNames({ players: [first, second] }: Match): [string, string] {
  return first.name === second.name
    ? [`${first.name}-1`, `${second.name}-2`]
    : [first.name, second.name];
}

/** Returns what writes down each of the match's games. */
export function transcriber(match: Match): (played: PlayedGame) => Transcript {
  const { engine: { rules, lexicon }, seed, pairs } = match;
  const setting = settingOf(rules, lexicon.name);
  const names = playerNames(match);
  return ({ index, game, firstPlayerSeat, randomPlies }) => {
    const header: GameHeader = {
      id: `${seed}-${index + 1}`,
      ...setting,
      players: [{ name: names[firstPlayerSeat] }, { name: names[1 - firstPlayerSeat] }],
      firstPlayerSeat,
    };
    if (pairs) header.pair = `${seed}-${Math.floor(index / 2) + 1}`;
    if (game.startingScores.some((score) => score !== 0)) {
      header.startingScores = [...game.startingScores];
    }
    if (randomPlies > 0) header.randomPlies = randomPlies;
    return transcriptOfGame(game, header);
  };
}
