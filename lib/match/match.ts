// The games of a match. Each follows from the seed and its own number, whoever plays it and when.
import { Random } from "../base/random.ts";
import type { Model } from "../evaluation/model.ts";
import { settingOf } from "../game/setting.ts";
import { type GameHeader, type Transcript, transcriptOfGame } from "../game/transcript.ts";
import type { Engine } from "../movegen/engine.ts";
import { createPlayer, type PreparedPlayer } from "../players/loading.ts";
import type { Player, TurnLimits } from "../players/player.ts";
import { randomPlayer } from "../players/random.ts";
import type { Seat } from "../rules/ending.ts";
import { Game } from "../rules/game.ts";
import type { Position } from "../rules/position.ts";
import { transcriptFrom } from "./starts.ts";

/** Plain data, so it can cross to a worker. */
export interface Match {
  readonly engine: Engine;
  /** More than two play a round robin, two games at a time. */
  readonly players: readonly PreparedPlayer[];
  readonly seed: number;
  /** Each bag is played twice, with the seats swapped. */
  readonly pairs: boolean;
  /** The mean count of opening turns that are played at random. */
  readonly randomOpeningMean?: number;
  /** One player starts with up to this many points. */
  readonly randomHandicapMax?: number;
  /** Each round goes on from the next of these, which `startOf` has passed. */
  readonly starts?: readonly Position[];
  /** Measure each game's luck, by this model or else the win table. */
  readonly luck?: { readonly model?: Model };
}

export interface PlayedGame {
  /** From 0. */
  readonly index: number;
  readonly game: Game;
  /** The seat of the one of its two players that was named first. */
  readonly firstPlayerSeat: Seat;
  readonly randomPlies: number;
}

/** Who plays a game, and from what. */
interface Fixture {
  /** Games with one number have one bag. */
  readonly deal: number;
  /** Places among the match's players, the lower first. */
  readonly sides: readonly number[];
  readonly start?: Position;
}

// Streams of chance. They are apart so that a player's choices cannot change the bag.
const [BAG, OPENING, CHOICES] = [0, 1, 2];
export const LUCK_STREAM = 3;

export function pairingCount(players: number): number {
  return players * (players - 1) / 2;
}

export function fixtureOf({ players, pairs, starts }: Match, index: number): Fixture {
  const [meeting, pairings] = [Math.floor(index / 2), pairingCount(players.length)];
  let [first, second] = [meeting % pairings, 1];
  while (first >= second) first -= second++;
  return {
    deal: pairs ? meeting : index,
    sides: [first, second],
    start: starts?.[Math.floor(meeting / pairings) % starts.length],
  };
}

/** The game before its first move, and the chance that its opening draws on. */
export function dealGame(match: Match, index: number): PlayedGame & { opening: Random } {
  const { engine, seed, randomOpeningMean = 0, randomHandicapMax = 0 } = match;
  const { deal, start } = fixtureOf(match, index);
  const opening = new Random(seed, deal, OPENING);
  const randomPlies = Math.round(-randomOpeningMean * Math.log(1 - opening.float()));
  const handicap: [number, number] = [0, 0];
  handicap[opening.below(2)] = opening.below(randomHandicapMax + 1);
  const bag = new Random(seed, deal, BAG);
  const game = start ? Game.from(start, bag) : new Game(engine.rules, bag, handicap);
  return { index, game, firstPlayerSeat: index % 2 as Seat, randomPlies, opening };
}

/** Seats the players on this thread, and returns what plays a game by its number. */
export async function startMatch(
  match: Match,
): Promise<((index: number, limits?: TurnLimits) => Promise<PlayedGame>) & Disposable> {
  const { engine, seed } = match;
  const players = await Promise.all(match.players.map((player) => createPlayer(player, engine)));
  const opener = randomPlayer(engine);
  const play = async (index: number, limits?: TurnLimits): Promise<PlayedGame> => {
    const { deal, sides } = fixtureOf(match, index);
    const { game, firstPlayerSeat, randomPlies, opening } = dealGame(match, index);
    const choices = new Random(seed, deal, CHOICES);
    while (game.end === "unfinished") {
      const isOpening = game.turns.length < randomPlies;
      const player: Player = isOpening ? opener : players[sides[game.onTurn ^ firstPlayerSeat]];
      const move = player.choose(game.position(), isOpening ? opening : choices, limits);
      game.apply(move instanceof Promise ? await move : move);
    }
    return { index, game, firstPlayerSeat, randomPlies: Math.min(randomPlies, game.turns.length) };
  };
  const dismiss = (): void => players.forEach((player) => player[Symbol.dispose]?.());
  return Object.assign(play, { [Symbol.dispose]: dismiss });
}

/** The players' names, with their places added to those that are the same. */
export function playerNames({ players }: Pick<Match, "players">): string[] {
  const names = players.map(({ name }) => name);
  const told = names.map((name, place) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name}-${place + 1}`
  );
  return new Set(told).size === told.length
    ? told
    : names.map((name, place) => `${name}-${place + 1}`);
}

/** Returns what writes down each of the match's games. */
export function transcriber(match: Match): (played: PlayedGame) => Transcript {
  const { engine, seed, pairs } = match;
  const setting = settingOf(engine.rules, engine.lexicon.name);
  const names = playerNames(match);
  return ({ index, game, firstPlayerSeat: seatInGame, randomPlies }) => {
    const { deal, sides, start } = fixtureOf(match, index);
    const headerFor = (mover: Seat): GameHeader => {
      const firstPlayerSeat = (seatInGame ^ mover) as Seat;
      const [first, second] = [0, 1].map((seat) => ({
        name: names[sides[seat ^ firstPlayerSeat]],
      }));
      const id = `${seed}-${index + 1}`;
      const header: GameHeader = { id, ...setting, players: [first, second], firstPlayerSeat };
      if (pairs) header.pair = `${seed}-${deal + 1}`;
      return header;
    };
    if (start) return transcriptFrom(engine, start, game, headerFor);
    const header = headerFor(0);
    if (game.startingScores.some((score) => score !== 0)) {
      header.startingScores = [...game.startingScores];
    }
    if (randomPlies > 0) header.randomPlies = randomPlies;
    return transcriptOfGame(game, header);
  };
}
