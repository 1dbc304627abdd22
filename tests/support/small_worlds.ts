// Random small games, and a move generator that knows only a set of words and the rules.
import { Random } from "../../lib/base/random.ts";
import { countWords } from "../../lib/lexicon/word_graph.ts";
import { leaveGraph } from "../../lib/lexicon/klv.ts";
import { rateMove } from "../../lib/movegen/rate_move.ts";
import { EMPTY, tileAt } from "../../lib/rules/board.ts";
import { parseLayout } from "../../lib/rules/layout.ts";
import { moveFault } from "../../lib/rules/legality.ts";
import { formatMove, resolvePlay } from "../../lib/rules/notation.ts";
import { subRacks } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { makeTileSet } from "../../lib/rules/tile_sets.ts";
import { BLANK, BLANKED, formatWord } from "../../lib/rules/tiles.ts";
import { toyEngine } from "./engines.ts";
import { fc } from "./libraries.ts";

const LETTERS = "ABCDE";

/** Runs the check on worlds of fixed seeds, and names the seed of one that fails. */
export function forSeeds(runs: number, check: (seed: number) => Promise<void> | void) {
  const property = fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => void await check(seed));
  return fc.assert(property, { numRuns: runs, seed: 1 });
}

export async function smallWorld(
  seed: number,
  {
    variant = "classic",
    switchedOff = [],
    copies = 5,
    leastSize = 6,
    premiums = "...........ddtDTq",
    mostPoints = 8,
    leaveScale = 1,
    wordCount = variant === "classic" ? 90 : 12,
  } = {},
) {
  const random = new Random(seed);
  const pick = (text: string) => text[random.below(text.length)];
  const size = leastSize + random.below(3);
  const rows = Array.from(
    { length: size },
    () => Array.from({ length: size }, () => pick(premiums)).join(""),
  );
  const kinds = [..."?" + LETTERS].map((letter, tile) => ({
    letter,
    count: tile === 0 ? 2 : copies,
    points: tile === 0 ? 0 : 1 + random.below(mostPoints),
    vowel: "AE".includes(letter),
  }));
  const rules = {
    ...STANDARD_RULES,
    variant,
    tiles: makeTileSet("small", kinds),
    layout: parseLayout(rows.join("\n"), "small"),
  };
  const word = () =>
    Array.from({ length: 2 + random.below(1 + random.below(size - 1)) }, () => pick(LETTERS)).join(
      "",
    );
  const words = Array.from({ length: wordCount }, word);
  const graph = leaveGraph(rules.tiles);
  const values = Float32Array.from(
    { length: countWords(graph) },
    () => leaveScale * (random.below(81) / 4 - 10),
  );
  const engine = await toyEngine(words, rules, { graph, values }, { switchedOff });
  const spelling = (text: string) => variant === "classic" ? text : [...text].sort().join("");
  const valid = new Set(words.map(spelling));
  const isWord = (letters) => valid.has(spelling(formatWord(rules.tiles, letters)));
  const spellings = variant === "classic" ? [...valid] : [...new Set([...valid].flatMap(orders))];
  return { engine, random, isWord, spellings };
}

function orders(word: string) {
  if (word === "") return [""];
  return [...new Set(word)].flatMap((letter) =>
    orders(word.replace(letter, "")).map((rest) => letter + rest)
  );
}

/** Lays every word on every square with every use of blanks, and keeps what the referee allows. */
export function naiveMoves({ engine, isWord, spellings }, position) {
  const { board, rack, rules } = position;
  const { size, symmetric } = board.layout;
  const found = new Map();
  const offer = (move) => {
    if (!moveFault(position, move, isWord)) {
      found.set(formatMove(rules.tiles, move), rateMove(engine, position, move));
    }
  };
  for (const word of spellings) {
    for (let place = 0; place < 2 * size * size; place++) {
      const [down, row, column] = [
        place >= size * size,
        Math.floor(place / size) % size,
        place % size,
      ];
      if (
        (down ? row : column) + word.length > size || (down && symmetric && board.tileCount === 0)
      ) continue;
      const lay = (tiles, left) => {
        const at = tiles.length;
        if (at === word.length) {
          return offer(resolvePlay(board, { kind: "play", row, column, down, tiles }));
        }
        const letter = rules.tiles.letters.indexOf(word[at]);
        const onBoard = tileAt(board, row + (down ? at : 0), column + (down ? 0 : at));
        if (onBoard !== EMPTY) return (onBoard & ~BLANKED) === letter && lay([...tiles, 0], left);
        for (const [held, tile] of [[letter, letter], [BLANK, letter | BLANKED]]) {
          if (left.includes(held)) lay([...tiles, tile], left.toSpliced(left.indexOf(held), 1));
        }
      };
      lay([], rack);
    }
  }
  for (let count = 1; count <= rack.length; count++) {
    for (const tiles of subRacks(rack, count)) offer({ kind: "exchange", tiles });
  }
  return found;
}
