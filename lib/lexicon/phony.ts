// A false lexicon that looks like a real one, for teaching people and models to tell them apart.
import { Random } from "../base/random.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { MAX_LETTERS, type Tile } from "../rules/tiles.ts";
import { forEachWord, isWord, MAX_WORD_LENGTH, type WordGraph } from "./word_graph.ts";

const ORDER = 3;

/** After this many draws in a row that give nothing new, a model has run dry. */
const PATIENCE = 1000;

/** Before a word's first letter, and after its last. */
const EDGE = 0;
const SYMBOLS = MAX_LETTERS + 1;

/** Each letter's chance given the `order` letters before it, which make up its context. */
class MarkovModel {
  readonly #contexts: number;
  /** By context, then by the symbol that follows. */
  readonly #chances: Float64Array;
  /** By context, the letters ever seen to follow it. */
  readonly #followers: Tile[][] = [];
  /** By n, then by context: the chance that the word ends after exactly n more letters. */
  readonly #endings: Float64Array[] = [];

  constructor(graph: WordGraph, order: number) {
    this.#contexts = SYMBOLS ** order;
    this.#chances = new Float64Array(this.#contexts * SYMBOLS);
    forEachWord(graph, (word) => {
      let context = EDGE;
      for (const letter of word) {
        this.#chances[context * SYMBOLS + letter]++;
        context = this.#after(context, letter);
      }
      this.#chances[context * SYMBOLS + EDGE]++;
    });
    this.#normalise();
    for (let left = 1; left <= MAX_WORD_LENGTH; left++) {
      this.#endings.push(Float64Array.from(
        this.#followers,
        (letters, context) =>
          letters.reduce((sum, letter) => sum + this.#weight(context, letter, left), 0),
      ));
    }
  }

  #normalise(): void {
    this.#endings.push(new Float64Array(this.#contexts));
    for (let context = 0; context < this.#contexts; context++) {
      const row = this.#chances.subarray(context * SYMBOLS, (context + 1) * SYMBOLS);
      const total = row.reduce((sum, count) => sum + count);
      const followers: Tile[] = [];
      for (let symbol = 0; total > 0 && symbol < SYMBOLS; symbol++) {
        row[symbol] /= total;
        if (symbol !== EDGE && row[symbol] > 0) followers.push(symbol);
      }
      this.#followers.push(followers);
      this.#endings[0][context] = row[EDGE];
    }
  }

  #after(context: number, letter: Tile): number {
    return (context * SYMBOLS + letter) % this.#contexts;
  }

  /** The chance that `letter` is next and is the first of exactly `left` more. */
  #weight(context: number, letter: Tile, left: number): number {
    return this.#chances[context * SYMBOLS + letter] *
      this.#endings[left - 1][this.#after(context, letter)];
  }

  /** A word from the model, given its length, which some real word must have. */
  draw(length: number, random: Random): Tile[] {
    const word: Tile[] = [];
    for (let context = EDGE, left = length; left > 0; left--) {
      let point = random.float() * this.#endings[left][context];
      let chosen = EDGE;
      for (const letter of this.#followers[context]) {
        const weight = this.#weight(context, letter, left);
        if (weight > 0) chosen = letter;
        if ((point -= weight) < 0) break;
      }
      word.push(chosen);
      context = this.#after(context, chosen);
    }
    return word;
  }
}

/**
 * Distinct non-words from an order-3 Markov model of the lexicon, in tile order, as many of each
 * length as it has words. Where the model runs dry, lower orders take over: at order 3 every
 * two-letter draw is a real word. If even those run dry, the length falls short, with a warning.
 */
export function phonyWords(graph: WordGraph, seed: number, reporter: Reporter = SILENT): Tile[][] {
  const counts: number[] = new Array(MAX_WORD_LENGTH + 1).fill(0);
  forEachWord(graph, (word) => counts[word.length]++);
  const models: MarkovModel[] = [];
  const phonies = new Set<string>();
  const total = counts.reduce((sum, count) => sum + count);
  for (const [length, count] of counts.entries()) {
    const random = new Random(seed, length);
    const goal = phonies.size + count;
    for (let order = ORDER; order >= 0 && phonies.size < goal; order--) {
      const model = models[order] ??= new MarkovModel(graph, order);
      for (let misses = 0; misses < PATIENCE && phonies.size < goal; misses++) {
        const word = model.draw(length, random);
        const key = String.fromCharCode(...word);
        if (phonies.has(key) || isWord(graph, word)) continue;
        phonies.add(key);
        misses = 0;
      }
    }
    const found = count - (goal - phonies.size);
    if (found < count) reporter.warn(`Found ${found} phonies of ${length} tiles, not ${count}`);
    reporter.progress("Making phonies", phonies.size, total);
  }
  return [...phonies].sort().map((key) => key.split("").map((letter) => letter.charCodeAt(0)));
}
