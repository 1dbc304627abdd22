// A move's deals in one line for people, such as "wins unless the bag holds B".
import { sum } from "../../base/numbers.ts";
import { formatRack, type Rack, rackOf, subRacks } from "../../rules/rack.ts";
import type { TileSet } from "../../rules/tiles.ts";
import type { DealResult, SolvedMove } from "./solution.ts";

/** By points. "Draw" would be taken for drawing tiles. */
const VERBS = ["loses", "ties", "wins"];
const NOUNS = ["a loss", "a tie", "a win"];

/** Past these, no short list of exceptions is looked for. */
const [MOST_DEALS, MOST_EXCEPTIONS, MOST_TILES] = [400, 10, 4];

/** A tile that is in the bag in fewer deals of a sample tells nothing. */
const FEWEST_SAMPLED = 8;

/** Something that is so in some deals. */
interface Clue {
  /** Tiles in the bag, or else a clause about what is drawn and what is left. */
  readonly text: string;
  readonly isClause: boolean;
  readonly deals: DealResult[];
}

/** Nothing with the bag empty, or if there was no time for the move. */
export function drawsInWords(set: TileSet, solved: SolvedMove): string | undefined {
  const { deals, sampled, winError } = solved;
  if (!deals) return undefined;
  const hedge = winError && !sampled ? "probably " : "";
  const chances = VERBS.map((_, points) =>
    chanceOf(deals.filter((deal) => deal.points === points))
  );
  const usual = chances.lastIndexOf(Math.max(...chances));
  const exceptions = deals.filter(({ points }) => points !== usual);
  if (exceptions.length === 0) {
    const reach = sampled
      ? (sampled === 1 ? "the one deal tried" : `all ${sampled} deals tried`)
      : "whatever the bag holds";
    return `${hedge}${VERBS[usual]} ${reach}`;
  }
  const clues = sampled || deals.length > MOST_DEALS ? undefined : cover(set, deals, exceptions);
  return clues
    ? `${hedge}${VERBS[usual]} unless ${exceptionsInWords(clues, usual)}`
    : trend(set, deals, sampled);
}

/** A few clues, each of one result, that take in all the exceptions and no other deal. */
function cover(
  set: TileSet,
  deals: readonly DealResult[],
  exceptions: DealResult[],
): Clue[] | undefined {
  const open = new Set(exceptions);
  const telling = cluesOf(set, deals).filter(({ deals }) =>
    deals.every((deal) => open.has(deal) && deal.points === deals[0].points)
  );
  const chosen: Clue[] = [];
  while (open.size > 0) {
    const gains = telling.map(({ deals }) => deals.filter((deal) => open.has(deal)).length);
    const most = Math.max(0, ...gains);
    if (most === 0 || chosen.length === MOST_EXCEPTIONS) return undefined;
    chosen.push(telling[gains.indexOf(most)]);
    for (const deal of chosen.at(-1)!.deals) open.delete(deal);
  }
  return chosen;
}

/** The simplest first. */
function cluesOf(set: TileSet, deals: readonly DealResult[]): Clue[] {
  const clues = new Map<string, Clue>();
  const note = (deal: DealResult, text: string, isClause: boolean): void => {
    if (!clues.has(text)) clues.set(text, { text, isClause, deals: [] });
    clues.get(text)!.deals.push(deal);
  };
  const partsOf = (tiles: Rack): string[] =>
    Array.from({ length: MOST_TILES }, (_, at) => subRacks(rackOf(tiles), at + 1)).flat()
      .map((part) => formatRack(set, part));
  for (const deal of deals) {
    for (const held of partsOf([...deal.drawn, ...deal.left])) note(deal, held, false);
    if (deal.drawn.length === 0 || deal.left.length === 0) continue;
    for (const left of partsOf(deal.left)) note(deal, `${left} is left`, true);
    for (const drawn of partsOf(deal.drawn)) {
      note(deal, `${drawn} is drawn`, true);
      for (const left of partsOf(deal.left)) {
        note(deal, `${drawn} is drawn and ${left} is left`, true);
      }
    }
  }
  return [...clues.values()].sort((a, b) => a.text.length - b.text.length);
}

function exceptionsInWords(clues: readonly Clue[], usual: number): string {
  const byResult = Map.groupBy(clues, ({ deals }) => deals[0].points);
  const isPlain = usual !== 1 && !byResult.has(1);
  return [...byResult].sort(([a], [b]) => a - b).map(([points, clues]) => {
    const textsOf = (isClause: boolean): string[] =>
      clues.filter((clue) => clue.isClause === isClause).map(({ text }) => text).sort();
    const held = textsOf(false);
    const clauses = [...held.length > 0 ? [`the bag holds ${either(held)}`] : [], ...textsOf(true)];
    return clauses.join(", or ") + (isPlain ? "" : ` (${NOUNS[points]})`);
  }).join(", or ");
}

/** The chance of winning, and the tiles that move it most. */
function trend(set: TileSet, deals: readonly DealResult[], sampled: number | undefined): string {
  const whole = `wins ${percentOf(deals)} of ${sampled ? `${sampled} deals tried` : "deals"}`;
  const bagOf = ({ drawn, left }: DealResult): Rack => [...drawn, ...left];
  const byTile = [...new Set(deals.flatMap(bagOf))].map((tile) => (
    { name: formatRack(set, [tile]), deals: deals.filter((deal) => bagOf(deal).includes(tile)) }
  )).filter(({ deals }) => !sampled || chanceOf(deals) * sampled >= FEWEST_SAMPLED)
    .sort((a, b) => winOf(b.deals) - winOf(a.deals));
  if (byTile.length < 2) return whole;
  const [best, worst] = [byTile[0], byTile.at(-1)!];
  return `${whole}: ${percentOf(best.deals)} if the bag holds ${best.name}, ` +
    `${percentOf(worst.deals)} if it holds ${worst.name}`;
}

function either(texts: readonly string[]): string {
  return texts.length > 1 ? `${texts.slice(0, -1).join(", ")} or ${texts.at(-1)}` : texts[0];
}

function chanceOf(deals: readonly DealResult[]): number {
  return sum(deals.map(({ chance }) => chance));
}

function winOf(deals: readonly DealResult[]): number {
  return sum(deals.map(({ chance, points }) => chance * points / 2)) / chanceOf(deals);
}

/** Only certainty is rounded to 0% or 100%. */
function percentOf(deals: readonly DealResult[]): string {
  const percent = 100 * winOf(deals);
  const isSure = deals.every(({ points }) => points === deals[0].points);
  return `${Math.round(isSure ? percent : Math.max(1, Math.min(99, percent)))}%`;
}
