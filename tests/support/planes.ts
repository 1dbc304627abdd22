// The planes of a move, worked out from the board's squares and a list of words.
import { copyBoard, placePlay, tileAt, tilesBeside } from "../../lib/rules/board.ts";
import { leaveAfter } from "../../lib/rules/move.ts";
import { bagSize, unseenTiles } from "../../lib/rules/position.ts";
import { RACK_SIZE, rackWithout } from "../../lib/rules/rack.ts";
import { BLANKED, letterOf, pointsOf } from "../../lib/rules/tiles.ts";

/** Exactly, then rounded to a byte. */
function holding(held, draws, pool, letters) {
  if (held.some((tile) => letters.includes(tile))) return 255;
  const misfits = pool.filter((tile) => !letters.includes(tile)).length;
  let [missing, all] = [1n, 1n];
  for (let draw = 0; draw < Math.min(draws, pool.length); draw++) {
    missing *= BigInt(Math.max(0, misfits - draw));
    all *= BigInt(pool.length - draw);
  }
  return Number((510n * (all - missing) + all) / (2n * all));
}

function covers(play, row, column) {
  const [along, across] = play.down
    ? [row - play.row, column - play.column]
    : [column - play.column, row - play.row];
  return across === 0 && play.tiles[along] > 0;
}

/** Returns what gives, for a square, each run's cells there. */
export function plainPlanes(position, move, isWord: (word: string) => boolean) {
  const { rules: { tiles, layout }, history, opponentRack } = position;
  const board = copyBoard(position.board);
  if (move.kind === "play") placePlay(board, move);
  const leave = leaveAfter(position.rack, move);
  const draws = Math.min(bagSize(position), RACK_SIZE - leave.length);
  const pool = rackWithout(unseenTiles(position), opponentRack);
  const alphabet = [...tiles.letters.keys()].slice(1);
  const [last, earlier] = [history.at(-1), history.at(-2)];
  const spell = (word) => word.map((tile) => tiles.letters[letterOf(tile)]).join("");
  const flag = (is) => is ? 255 : 0;
  return (row: number, column: number) => {
    const tile = tileAt(board, row, column);
    const [letterMultiplier, wordMultiplier] = [layout.letterMultipliers, layout.wordMultipliers]
      .map((multipliers) => tile ? 1 : multipliers[row * layout.size + column]);
    const crossings = [[1, 0], [0, 1]].map(([rowStep, columnStep]) => {
      const before = tilesBeside(board, row, column, -rowStep, -columnStep).reverse();
      const after = tilesBeside(board, row, column, rowStep, columnStep);
      const others = tile ? [] : [...before, ...after];
      const letters = alphabet.filter((letter) =>
        others.length > 0 && isWord(spell([...before, letter, ...after]))
      );
      return { others, letters };
    });
    const checks = ({ letters }) => alphabet.map((letter) => flag(letters.includes(letter)));
    const theirDraws = RACK_SIZE - opponentRack.length;
    return {
      empty: [flag(!tile)],
      blanks: [flag(tile & BLANKED)],
      points: [tile ? Math.min(255, 25 * pointsOf(tiles, [tile])) : 0],
      letterPremium: [85 * (letterMultiplier - 1)],
      wordPremium: [85 * (wordMultiplier - 1)],
      thisPlay: [flag(move.kind === "play" && covers(move, row, column))],
      lastPlay: [flag(last?.kind === "play" && covers(last.play, row, column))],
      playBefore: [flag(earlier?.kind === "play" && covers(earlier.play, row, column))],
      crossed: crossings.map(({ others }) => flag(others.length > 0)),
      crossScore: crossings.map(({ others }) =>
        Math.min(255, 4 * wordMultiplier * pointsOf(tiles, others))
      ),
      leaveHooks: crossings.map(({ letters }) => holding(leave, 0, pool, letters)),
      moverHooks: crossings.map(({ letters }) => holding(leave, draws, pool, letters)),
      opponentHooks: crossings.map(({ letters }) =>
        holding(opponentRack, theirDraws, pool, letters)
      ),
      letters: alphabet.map((letter) => flag(tile && letterOf(tile) === letter)),
      acrossChecks: checks(crossings[0]),
      downChecks: checks(crossings[1]),
    };
  };
}
