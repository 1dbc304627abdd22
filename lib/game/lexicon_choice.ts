// Which lexicon a record is judged by: the user's choice, else its own, else the user's default,
// else a guess among those installed, else the free one.
import type { Infer } from "../base/schema.ts";
import { IN_BROWSER } from "../host/environment.ts";
import { DEFAULT_LEXICON, lexiconNameOf } from "../lexicon/locate.ts";
import type { LexiconSourceSchema } from "../lexicon/record_schema.ts";
import { EMPTY } from "../rules/board.ts";
import type { Position } from "../rules/position.ts";
import type { Rules } from "../rules/rules.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import type { TileSet } from "../rules/tiles.ts";
import { lexiconOf, type Overrides } from "./setting.ts";
import type { Transcript } from "./transcript.ts";

type Guesser = import("./lexicon_guesser.ts").LexiconGuesser;

export type LexiconSource = Infer<typeof LexiconSourceSchema>;

export interface LexiconChoice {
  /** The name or path to open. */
  readonly lexicon: string;
  readonly source: LexiconSource;
  /** The free list is only a stand-in for whatever a real game was played with. */
  readonly isStandIn?: boolean;
  /** An installed lexicon that fits the game far better than the user's default does. */
  readonly likelier?: string;
}

export const STAND_IN_WARNING =
  "No lexicon is named or installed for this game, so it is judged by the free word list, and " +
  "verdicts may be wrong; " +
  (IN_BROWSER ? "adding one under Settings" : '"tilepipe lexicon fetch NWL23 CSW24"') +
  " fixes that";

const SOURCE_WORDS: Record<LexiconSource, string> = {
  flag: "as chosen",
  record: "named by the record",
  default: "your default",
  guess: "guessed from the words played",
  free: "as none is named",
};

export const FREE_CHOICE: LexiconChoice = { lexicon: DEFAULT_LEXICON, source: "free" };

/** A bare position with fewer words is more likely made up than from a game. */
export const FEWEST_WORDS_ON_A_BOARD = 8;

/** As records give it. */
export function lexiconFields(
  { lexicon, source }: LexiconChoice,
): { lexicon: string; lexiconSource: LexiconSource } {
  return { lexicon: lexiconNameOf(lexicon), lexiconSource: source };
}

/** Such as "NWL23, guessed from the words played". */
export function describeLexicon(lexicon: string, source: LexiconSource): string {
  return `${lexiconNameOf(lexicon)}, ${SOURCE_WORDS[source]}`;
}

/** A clause for an answer that rests on a lexicon that nobody named. */
export function lexiconCaveat({ lexicon, source }: LexiconChoice): string | undefined {
  if (source === "guess") return `the lexicon, ${lexicon}, is a guess`;
  return source === "free" ? "no lexicon is named, so the free word list stands in" : undefined;
}

/** What a record says of its lexicon. `lexiconSource` is there if a command chose it before. */
export interface Naming {
  readonly lexicon?: string;
  readonly lexiconSource?: unknown;
}

/** It opens the installed lexica when it first has to guess, and keeps them. */
export class LexiconChooser {
  readonly overrides: Overrides;
  #loaded?: Promise<Guesser>;

  constructor(overrides: Overrides) {
    this.overrides = overrides;
  }

  /**
   * What to read the record under. One that was read with English tiles, for want of a name, may turn
   * out to be French; otherwise these are the chooser's own overrides.
   */
  overridesFor({ lexicon, source }: LexiconChoice, { tiles }: Rules): Overrides {
    const isForeign = source === "guess" && !speaks(lexicon, tiles);
    return isForeign ? { ...this.overrides, defaultLexicon: lexicon } : this.overrides;
  }

  async forGame(game: Transcript): Promise<LexiconChoice> {
    const given = this.#given(game.header, game.rules);
    if (given?.source === "default") {
      return { ...given, likelier: await (await this.#guesser()).likelier(game, given) };
    }
    return given ?? await (await this.#guesser()).forGame(game);
  }

  async forPosition(position: Position, naming: Naming): Promise<LexiconChoice> {
    const given = this.#given(naming, position.rules);
    if (given) return given;
    // A command has been through the whole game already.
    if (naming.lexiconSource === "free") return { ...FREE_CHOICE, isStandIn: true };
    // A board has no more words than tiles.
    const tiles = position.board.squares.filter((tile) => tile !== EMPTY).length;
    if (tiles < FEWEST_WORDS_ON_A_BOARD) return FREE_CHOICE;
    return await (await this.#guesser()).forPosition(position);
  }

  #given({ lexicon, lexiconSource: earlier }: Naming, { tiles }: Rules): LexiconChoice | undefined {
    const { lexicon: chosen, defaultLexicon } = this.overrides;
    if (chosen !== undefined) return { lexicon: chosen, source: "flag" };
    const wasGuessed = earlier === "guess" || earlier === "free";
    const hasDefault = defaultLexicon !== undefined &&
      (this.overrides.tiles !== undefined || speaks(defaultLexicon, tiles));
    if (hasDefault && (!lexicon || wasGuessed)) {
      return { lexicon: defaultLexicon, source: "default" };
    }
    if (!lexicon) return undefined;
    const source = wasGuessed || earlier === "default" ? earlier : "record";
    return { lexicon: lexiconOf({ lexicon }, this.overrides)!, source };
  }

  /** Deno reads ahead through a literal `import()`, so the name is computed to keep it off start-up. */
  #guesser(): Promise<Guesser> {
    return this.#loaded ??= import(new URL("./lexicon_guesser.ts", import.meta.url).href)
      .then(({ LexiconGuesser }) => new LexiconGuesser(this.overrides));
  }
}

/** Whether the lexicon is of these tiles' language. */
export function speaks(lexicon: string, tiles: TileSet): boolean {
  const own = tileSetOfLexicon(lexiconNameOf(lexicon)) ?? ENGLISH;
  return `${own.letters} ${own.points}` === `${tiles.letters} ${tiles.points}`;
}
