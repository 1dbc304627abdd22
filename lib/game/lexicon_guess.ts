// Which lexicon makes a game likeliest. A word is one among all those of its length, so a small
// lexicon that holds every word beats a large one: a Collins game nearly always has a word that
// only Collins has. A phony is only unlikely, so one does not rule a lexicon out.
import { InputError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { wordJudge } from "../lexicon/judge.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { WordGraph } from "../lexicon/word_graph.ts";
import { searchWords } from "../lexicon/word_search.ts";
import { EMPTY, tileAt, tilesBeside, wordsFormed } from "../rules/board.ts";
import type { Position } from "../rules/position.ts";
import type { Variant } from "../rules/rules.ts";
import { formatTiles, letterOf, parseWord, type TileSet } from "../rules/tiles.ts";
import { Replay } from "./replay.ts";
import type { Transcript } from "./transcript.ts";

/** A lexicon's words, and how many it has of each short length. */
export interface Vocabulary {
  readonly name: string;
  readonly tiles: TileSet;
  readonly graph: WordGraph;
  readonly counts: readonly number[];
}

/** Words are text, since lexica may number their tiles differently. */
export interface Evidence {
  readonly variant: Variant;
  /** On the board to stay. */
  readonly words: readonly string[];
  /** The words of each play that was challenged off, of which at least one is a phony. */
  readonly withdrawn: readonly (readonly string[])[];
}

export interface Fit {
  readonly vocabulary: Vocabulary;
  readonly logLikelihood: number;
  /** Words that it lacks, and withdrawn plays that it allows. */
  readonly conflicts: number;
}

/** Lexica differ by much the same factor at every greater length, and counting those takes long. */
const LONGEST_COUNTED = 4;
/**
 * How many times rarer than a valid word a phony is that stays on the board, or a valid play that
 * is challenged off. Either may also come of another edition.
 */
const CONFLICT_ODDS = 100;
/** With more conflicts than this share of the words, it is another language. */
const MOST_CONFLICTS = 0.25;

export function vocabularyOf({ name, tiles, graph }: Lexicon): Vocabulary {
  const counts = new Array<number>(LONGEST_COUNTED + 1).fill(0);
  searchWords(graph, { maxLength: LONGEST_COUNTED }, (word) => counts[word.length]++);
  return { name, tiles, graph, counts };
}

export function evidenceOfGame({ rules, events }: Transcript): Evidence {
  const replay = new Replay(rules);
  const [words, withdrawn]: [string[], string[][]] = [[], []];
  for (const [index, event] of events.entries()) {
    const formed = event.action.kind === "play" ? wordsFormed(replay.board, event.action) : [];
    const texts = formed.map((word) => formatTiles(rules.tiles, word.map(letterOf)));
    if (events[index + 1]?.action.kind === "withdrawn") withdrawn.push(texts);
    else words.push(...texts);
    replay.apply(event);
  }
  return { variant: rules.variant, words: [...new Set(words)], withdrawn };
}

export function evidenceOfBoard({ rules, board }: Position): Evidence {
  const { size } = board.layout;
  const words = [...board.squares.keys()].flatMap((square) =>
    [[0, 1], [1, 0]].flatMap(([rowStep, columnStep]) => {
      const [row, column] = [Math.floor(square / size) - rowStep, square % size - columnStep];
      const word = tileAt(board, row, column) === EMPTY
        ? tilesBeside(board, row, column, rowStep, columnStep)
        : [];
      return word.length > 1 ? [formatTiles(rules.tiles, word.map(letterOf))] : [];
    })
  );
  return { variant: rules.variant, words: [...new Set(words)], withdrawn: [] };
}

/** Those that could be the game's, likeliest first. `favour` adds to one's log-likelihood. */
export function fitsOf(
  evidence: Evidence,
  vocabularies: readonly Vocabulary[],
  favour: (vocabulary: Vocabulary) => number,
): Fit[] {
  const choicesIn = ({ counts }: Vocabulary, word: string): number =>
    1 + counts[Math.min(LONGEST_COUNTED, word.length)];
  const mostChoices = (word: string): number =>
    Math.max(...vocabularies.map((other) => choicesIn(other, word)));
  return vocabularies.map((vocabulary): Fit => {
    const { phonies, misrulings, conflicts } = conflictsWith(evidence, vocabulary);
    const surprise = sum(evidence.words.map((word) =>
      Math.log(phonies.has(word) ? CONFLICT_ODDS * mostChoices(word) : choicesIn(vocabulary, word))
    )) + misrulings * Math.log(CONFLICT_ODDS);
    return {
      vocabulary,
      logLikelihood: favour(vocabulary) - surprise,
      conflicts,
    };
  }).filter(({ conflicts }) => conflicts <= MOST_CONFLICTS * evidence.words.length)
    .sort((a, b) => b.logLikelihood - a.logLikelihood);
}

/** The words that it lacks, the count of withdrawn plays that it allows, and how many both make. */
export function conflictsWith(
  { words, withdrawn, variant }: Evidence,
  vocabulary: Vocabulary,
): { phonies: Set<string>; misrulings: number; conflicts: number } {
  const holds = holderOf(vocabulary, variant);
  const phonies = new Set(words.filter((word) => !holds(word)));
  const misrulings = withdrawn.filter((words) => words.every(holds)).length;
  return { phonies, misrulings, conflicts: phonies.size + misrulings };
}

function holderOf({ tiles, graph }: Vocabulary, variant: Variant): (word: string) => boolean {
  const isWord = wordJudge(graph, variant);
  return (word) => {
    try {
      return isWord(parseWord(tiles, word));
    } catch (error) {
      // It has a tile that this lexicon's language lacks.
      if (error instanceof InputError) return false;
      throw error;
    }
  };
}
