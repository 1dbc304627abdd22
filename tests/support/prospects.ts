// What a board offers each player, worked out from its squares and a list of words.
import { EMPTY, tileAt } from "../../lib/rules/board.ts";
import { RACK_SIZE } from "../../lib/rules/rack.ts";
import { BLANK, letterOf } from "../../lib/rules/tiles.ts";

const BLANK_USE = 0.4;
const LEAST_CHANCE = 0.02;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const product = (numbers) => numbers.reduce((total, number) => total * number, 1);
const falling = (numbers) => numbers.toSorted((a, b) => b - a);
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

/** Questions about a list of words, each a string. In WordSmog any order of letters will do. */
export function wordList(words: string[], variant = "classic") {
  const spelling = (word) => variant === "classic" ? word : [...word].sort().join("");
  const whole = new Set(words.map(spelling));
  const isWord = (word) => whole.has(spelling(word));
  if (variant !== "classic") return { isWord };
  const found = new Map([["", words]]);
  const wordsWith = (part) => {
    if (!found.has(part)) {
      found.set(
        part,
        wordsWith(part.slice(1)).filter((word) => word.includes(part)),
      );
    }
    return found.get(part);
  };
  return {
    isWord,
    isInWord: (part) => wordsWith(part).length > 0,
    startsWord: (part) => wordsWith(part).some((word) => word.startsWith(part)),
  };
}

/** The squares of a row or column, each with what a tile there must fit. */
function squaresOf({ tiles, layout }, board, words, down, line) {
  const spell = (run) => run.map((tile) => tiles.letters[letterOf(tile)]).join("");
  return range(0, layout.size).map((at) => {
    const [row, column] = down ? [at, line] : [line, at];
    const runsBeside = (isDown) =>
      [-1, 1].map((sign) => {
        const run = [];
        for (let step = sign;; step += sign) {
          const [r, c] = isDown ? [row + step, column] : [row, column + step];
          if (Math.min(r, c) < 0 || Math.max(r, c) >= layout.size) break;
          if (tileAt(board, r, c) === EMPTY) break;
          run.push(tileAt(board, r, c));
        }
        return sign < 0 ? run.reverse() : run;
      });
    const tile = tileAt(board, row, column);
    if (tile !== EMPTY) return { tile };
    const [across, along] = [runsBeside(!down), runsBeside(down)];
    const fits = (test, [before, after]) => (letter) => test(spell([...before, letter, ...after]));
    const isCrossed = across.flat().length > 0;
    const tests = [];
    if (isCrossed) tests.push(fits(words.isWord, across));
    if (along[1].length > 0 && words.isInWord) tests.push(fits(words.isInWord, along));
    const letters = range(1, tiles.letters.length).filter((letter) =>
      tests.every((test) => test(letter))
    );
    const endsRun = along[0].length > 0 && along[1].length === 0 && words.startsWord;
    const square = row * layout.size + column;
    return {
      tile,
      letters,
      isFree: tests.length === 0,
      /** As the first tile of a play, after any run that starts its word. */
      canBegin: letters.some((letter) => !endsRun || fits(words.startsWord, along)(letter)),
      isCrossed,
      crossPoints: sum(across.flat().map((tile) => pointsOnBoard(tiles, tile))),
      // On a symmetric board, an opening play down is the same as one across.
      opens: board.tileCount === 0 && square === layout.start && !(down && layout.symmetric),
      letterMultiplier: layout.letterMultipliers[square],
      wordMultiplier: layout.wordMultipliers[square],
    };
  });
}

function pointsOnBoard(tiles, tile) {
  return tile === letterOf(tile) ? tiles.points[tile] : 0;
}

/** Each stretch of squares that one play could fill, if only a word fitted its letters. */
function* stretchesOf(squares, down) {
  for (let start = 0; start < squares.length; start++) {
    for (let end = start + 2; end <= squares.length; end++) {
      if (squares[start - 1]?.tile || squares[end]?.tile) continue;
      const stretch = squares.slice(start, end);
      const empty = stretch.filter(({ tile }) => tile === EMPTY);
      const through = stretch.map(({ tile }) => tile).filter((tile) => tile !== EMPTY);
      if (empty.length === 0 || empty.length > RACK_SIZE) continue;
      if (through.length === 0 && !empty.some(({ isCrossed, opens }) => isCrossed || opens)) {
        continue;
      }
      if (!empty[0].canBegin || empty.some(({ letters }) => letters.length === 0)) continue;
      // A lone tile that forms words both ways is a play across.
      if (down && empty.length === 1 && empty[0].isCrossed) continue;
      yield { empty, through };
    }
  }
}

/**
 * Each draw is worth the mean of its slice of the pool, rounded down to a 125th of a point. Shares
 * have 32 bits, and that can decide the rounding.
 */
function typicalPoints(tiles, pool, draws) {
  const shareOf = (tile) => Math.fround(pool.filter((each) => each === tile).length / pool.length);
  const means = Array(draws).fill(0);
  let from = 0;
  for (const points of falling([...new Set(tiles.points)])) {
    const kinds = range(0, tiles.points.length).filter((tile) => tiles.points[tile] === points);
    const to = from + draws * sum(kinds.map(shareOf));
    for (const slice of range(0, draws)) {
      means[slice] += Math.max(0, Math.min(to, slice + 1) - Math.max(from, slice)) * points * 125;
    }
    from = to;
  }
  return means.map(Math.floor);
}

/** A player who holds some tiles, and draws so many more from the pool, which is a list of tiles. */
function playerOf(tiles, pool, { held, draws }) {
  const shareOf = (kinds) => pool.filter((tile) => kinds.includes(tile)).length / pool.length;
  const holding = (letters, extraShare = 0) =>
    letters.some((letter) => held.includes(letter))
      ? 1
      : 1 - (1 - Math.min(1, shareOf(letters) + extraShare)) ** draws;
  const filling = ({ letters, isFree }) => {
    if (isFree) return 1;
    const chance = holding(letters, BLANK_USE * shareOf([BLANK]));
    return Math.max(LEAST_CHANCE, chance + (held.includes(BLANK) ? BLANK_USE * (1 - chance) : 0));
  };
  const drawn = typicalPoints(tiles, pool, draws).map((points) => 8 * points);
  // Rounding may leave those out of order, and a held tile goes in from the low end.
  const thousandths = held.map((tile) => 1000 * tiles.points[tile]).reduce(
    (list, value) => list.toSpliced(list.findLastIndex((each) => each >= value) + 1, 0, value),
    drawn,
  );
  return { holding, filling, thousandths };
}

/** With the player's highest tiles on the squares where they count most. */
function likelyScore(tiles, { thousandths }, { empty, through }) {
  const wordMultiplier = product(empty.map((square) => square.wordMultiplier));
  const crossed = empty.filter(({ isCrossed }) => isCrossed);
  const fixed = wordMultiplier * sum(through.map((tile) => pointsOnBoard(tiles, tile))) +
    sum(crossed.map((square) => square.wordMultiplier * square.crossPoints));
  const weights = falling(
    empty.map((square) =>
      square.letterMultiplier * (wordMultiplier + (square.isCrossed ? square.wordMultiplier : 0))
    ),
  );
  return fixed + sum(weights.map((weight, at) => weight * (thousandths[at] ?? 0))) / 1000;
}

/** Each thing that a lane offers a player: the name of its run of features, its place, its chance. */
function* offersOf(tiles, squares, down, player, who) {
  const stretches = [...stretchesOf(squares, down)];
  // In version 1, a lane with no room for a word along it offers no hooks either.
  if (stretches.length === 0) return;
  for (const square of squares.filter(({ isCrossed }) => isCrossed)) {
    for (const letter of square.letters) {
      // The tile counts in two words.
      const score = square.wordMultiplier *
        (square.crossPoints + 2 * square.letterMultiplier * tiles.points[letter]);
      if (score < 12) continue;
      yield [`${who}Hooks`, Math.floor((Math.min(score, 54) - 12) / 6), player.holding([letter])];
    }
  }
  for (const stretch of stretches) {
    const { empty, through } = stretch;
    const ease = [() =>
      1, () => 3 / (tiles.points[letterOf(through[0])] + 2)][through.length]?.() ??
      0.6 / through.length ** 2;
    const chance = ease * product(empty.map(player.filling));
    if (empty.length === RACK_SIZE) {
      const multiplier = Math.min(4, product(empty.map((square) => square.wordMultiplier)));
      yield [`${who}Bingos`, 4 * Math.min(2, through.length) + multiplier - 1, chance];
      if (who === "opponent" && through.length === 1) {
        yield ["floaters", letterOf(through[0]) - 1, chance];
      }
      continue;
    }
    const score = likelyScore(tiles, player, stretch);
    const name = `${who}${empty.length <= 3 ? "Short" : "Long"}Plays`;
    if (score >= 15) yield [name, Math.floor((Math.min(score, 70) - 15) / 5), chance];
  }
}

/** The features that are not 0, by keys such as "moverHooks 3". */
export function plainProspects(rules, board, words, pool, outlooks: { opponent; mover }) {
  const totals = new Map();
  const players = Object.entries(outlooks).map((
    [who, outlook],
  ) => [who, playerOf(rules.tiles, pool, outlook)]);
  for (const down of [false, true]) {
    for (let line = 0; line < rules.layout.size; line++) {
      const squares = squaresOf(rules, board, words, down, line);
      const best = new Map();
      for (const [who, player] of players) {
        for (const [name, at, chance] of offersOf(rules.tiles, squares, down, player, who)) {
          best.set(`${name} ${at}`, Math.max(chance, best.get(`${name} ${at}`) ?? 0));
        }
      }
      for (const [key, chance] of best) totals.set(key, chance + (totals.get(key) ?? 0));
    }
  }
  return totals;
}
