// What the reviews of many games add up to.
import type { Infer } from "../../base/schema.ts";
import { concessionOf, pointsFor } from "../../formats/concession.ts";
import type { LexiconChoice } from "../../game/lexicon_choice.ts";
import type { Transcript } from "../../game/transcript.ts";
import { lexiconNameOf } from "../../lexicon/locate.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import { Career } from "./career.ts";
import { type GameReview, mergeSummaries, type PlayerSummary } from "./game.ts";
import type { ReviewSummarySchema } from "./record_schema.ts";

export type ReviewSummary = Infer<typeof ReviewSummarySchema>;

export class Archive {
  #games = 0;
  readonly #summaries = new Map<string, PlayerSummary>();
  readonly #lexica = new Map<string, ReviewSummary["lexica"][number]>();
  readonly #results = { wins: 0, draws: 0, losses: 0, spread: 0 };
  readonly #career = new Career();
  readonly #names?: readonly string[];

  /** With the `names` of one person, the first of which is shown, it is that person's record. */
  constructor(names?: readonly string[]) {
    this.#names = names;
  }

  /** That person's, if just one of the game's players has such a name. */
  seatIn({ header: { players } }: Transcript): Seat | undefined {
    const [first, second] = players.map(({ name }) => this.#names?.includes(name));
    return first === second ? undefined : first ? 0 : 1;
  }

  add(
    game: Transcript,
    { turns, players }: GameReview,
    { lexicon: used, source }: LexiconChoice,
  ): void {
    const lexicon = lexiconNameOf(used);
    const entry = this.#lexica.get(`${lexicon} ${source}`) ??
      { lexicon, lexiconSource: source, games: 0 };
    this.#lexica.set(`${lexicon} ${source}`, { ...entry, games: entry.games + 1 });
    this.#games++;
    const seat = this.seatIn(game);
    mergeSummaries(
      this.#summaries,
      seat === undefined ? players : [{ ...players[seat], name: this.#names![0] }],
    );
    if (seat === undefined) return;
    this.#career.add(game.header.id, turns, seat);
    const conceded = concessionOf({ ...game.header, end: game.end });
    if (game.end === "unfinished" && !conceded) return;
    const lead = game.scores[seat] - game.scores[otherSeat(seat)];
    this.#results[(["losses", "draws", "wins"] as const)[pointsFor(seat, game.scores, conceded)]]++;
    this.#results.spread += lead;
  }

  record(): ReviewSummary {
    const names = this.#names;
    return {
      type: "review",
      games: this.#games,
      players: [...this.#summaries.values()],
      lexica: [...this.#lexica.values()],
      player: names &&
        { name: names[0], names: [...names], ...this.#results, ...this.#career.record() },
    };
  }
}
