// The features that tell of the bag, the leave and the pool, one move at a time.
import { AT, FEATURES, WIDTH } from "../../lib/evaluation/columns.ts";
import { leaveValue } from "../../lib/movegen/leave_table.ts";
import { leaveAfter } from "../../lib/rules/move.ts";
import { bagSize, unseenTiles } from "../../lib/rules/position.ts";
import { RACK_SIZE, rackOf } from "../../lib/rules/rack.ts";
import { BLANK, pointsOf } from "../../lib/rules/tiles.ts";

const countIn = (tiles, tile) => tiles.filter((each) => each === tile).length;

/** A row that is 0 elsewhere. `isBingo` says whether seven letters make a word in some order. */
export function plainTileColumns({ leaves, rules: { tiles } }, position, move, isBingo) {
  const row = new Float32Array(FEATURES);
  const kinds = [...tiles.counts.keys()];
  const pool = unseenTiles(position);
  const shares = kinds.map((tile) => countIn(pool, tile) / Math.max(1, pool.length));
  for (const tile of kinds) {
    const surplus = shares[tile] - tiles.counts[tile] / tiles.total;
    row[AT.poolTiles + tile] = 12 * surplus;
    row[AT.poolVowels] += tiles.vowels[tile] ? 6 * surplus : 0;
    row[AT.poolPoints] += 2 * surplus * tiles.points[tile];
  }
  row[AT.poolImbalance] = row[AT.poolVowels] ** 2;
  row[AT.poolBlanks] = countIn(pool, BLANK) / 2;

  const [leave, bag] = [leaveAfter(position.rack, move), bagSize(position)];
  const draws = Math.min(bag, RACK_SIZE - leave.length);
  const bagAfter = move.kind === "play" ? bag - draws : bag;
  row[AT.tilesPlayed + (move.kind === "play" ? position.rack.length - leave.length : 0)] = 1;
  if (bagAfter < WIDTH.exactBag) row[AT.exactBag + bagAfter] = 1;
  for (let knot = 0; knot < WIDTH.roughBag; knot++) {
    const distance = Math.abs(Math.min(bagAfter / 15, WIDTH.roughBag) - knot - 1);
    row[AT.roughBag + knot] = Math.max(0, 1 - distance);
  }
  if (bag === 0) return row;

  for (const tile of leave) {
    row[AT.leaveTiles + tile] += 1;
    row[AT.leaveBalance] += tiles.vowels[tile] ? 0.5 : tile === BLANK ? 0 : -0.35;
  }
  const spares = kinds.map((tile) => tiles.counts[tile] - countIn(leave, tile));
  const additions = kinds.filter((tile) => spares[tile] > 0);
  let [poolMean, poolSquares, bagMean] = [0, 0, 0];
  for (const tile of leave.length < RACK_SIZE - 1 ? additions : []) {
    const value = leaveValue(leaves, rackOf([...leave, tile]));
    bagMean += value * spares[tile] / (tiles.total - leave.length);
    poolMean += value * shares[tile];
    poolSquares += value * value * shares[tile];
  }
  row[AT.leaveValue] = leaveValue(leaves, leave) / 15;
  row[AT.drawGain] = (poolMean - bagMean) * draws / 8;
  row[AT.poolGain] = (poolMean - bagMean) / 3;
  row[AT.poolSpread] = Math.sqrt(Math.max(0, poolSquares - poolMean ** 2)) / 8;
  row[AT.leavePoints] = pointsOf(tiles, leave) / 10;

  const letters = kinds.filter((tile) => tile !== BLANK);
  const spells = (rack) =>
    rack[0] === BLANK
      ? letters.some((letter) => spells(rackOf([...rack.slice(1), letter])))
      : isBingo(rack);
  const completion = (kept) => {
    const fitting = letters.filter((letter) => spells(rackOf([...kept, letter])));
    return fitting.length && fitting.reduce((sum, letter) => sum + shares[letter], shares[BLANK]);
  };
  const withTwo = () =>
    additions.reduce((sum, tile) => sum + shares[tile] * completion([...leave, tile]), 0);
  if (leave.length === RACK_SIZE - 1) row[AT.bingoChance] = 3 * completion(leave);
  if (leave.length === RACK_SIZE - 2) row[AT.bingoChance] = 3 * withTwo();
  return row;
}
