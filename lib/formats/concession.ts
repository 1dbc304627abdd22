// A game that was lost whatever the score. GCG has no line for that, so its description tells it.
import type { Infer } from "../base/schema.ts";
import type { GameHeader } from "../game/transcript.ts";
import { type GameEnd, otherSeat, resultPoints, type Seat } from "../rules/ending.ts";
import type { ConcededSchema } from "./game_schema.ts";
import { tableSetting } from "./gcg/table_settings.ts";

export type Conceded = Infer<typeof ConcededSchema>;

/** A game's record, or its header with its end. */
type Told = Pick<GameHeader, "description" | "players"> & { readonly end?: GameEnd };

const ENDED = { resigned: "by resignation", time: "on time", early: "early" };

const DEEDS = {
  resigned: "resigned",
  time: "lost on time",
  challenge: "lost a challenge under the triple rule",
};

export function describeEnding(cause: keyof typeof ENDED, winner?: string): string {
  return `[Ended ${ENDED[cause]}${winner === undefined ? "" : `, won by ${winner}`}]`;
}

/** Not by its schema, which every thread of self-play would then have to load. */
function isConceded(value: unknown): value is Conceded {
  const { seat, cause } = Object(value);
  return (seat === 0 || seat === 1) && Object.keys(DEEDS).includes(cause);
}

export function concessionOf({ description, players, end }: Told): Conceded | undefined {
  if (!description) return undefined;
  const stored = tableSetting(description, "conceded");
  // Only a challenge can come after the last play. Otherwise the game was played on elsewhere.
  const isPlayedOut = (end ?? "unfinished") !== "unfinished";
  if (isConceded(stored)) {
    return isPlayedOut && stored.cause !== "challenge" ? undefined : stored;
  }
  for (const cause of isPlayedOut ? [] : ["resigned", "time"] as const) {
    const [first, second] = players.map(({ name }) =>
      description.includes(describeEnding(cause, name))
    );
    if (first !== second) return { seat: first ? 1 : 0, cause };
  }
}

export function hasResult(game: Told): boolean {
  return game.end !== "unfinished" || concessionOf(game) !== undefined;
}

/** Such as "Ann resigned". */
export function tellConceded({ players }: Told, { seat, cause }: Conceded): string {
  return `${players[seat].name} ${DEEDS[cause]}`;
}

/** 2 for a win and 1 for a draw. */
export function pointsFor(seat: Seat, scores: readonly number[], conceded?: Conceded): number {
  if (conceded) return conceded.seat === seat ? 0 : 2;
  return resultPoints(scores[seat] - scores[otherSeat(seat)]);
}
