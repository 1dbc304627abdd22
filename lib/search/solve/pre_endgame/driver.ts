// Ranks the moves of a position with a few tiles in the bag: by wins, then spread, then static
// equity. A race of estimates gives an answer at any moment, while proofs take its place.
import { SILENT } from "../../../base/reporter.ts";
import { bagSize, mayExchange, type Position } from "../../../rules/position.ts";
import type { Crew } from "../crew.ts";
import { DEFAULT_OPPONENT, type Solution, type SolveOptions } from "../solution.ts";
import { Deals } from "./deals.ts";
import { type Candidate, Field, type Problem } from "./field.ts";
import { evidenceOf, figuresOf, solvedMove } from "./figures.ts";
import { runJobs } from "./jobs.ts";
import { Prover } from "./prover.ts";
import { Race } from "./race.ts";

/** By the tiles in the bag, the time for proofs against that for estimates. */
const PROOF_SHARES = [0, 10, 2, 0.3, 0.2, 0.15, 0.15];

/** At most, until some move's wins are proved: the favourite may yet change. */
const UNPROVED_SHARE = 2;

/** Proofs wait so many milliseconds, for each tile in the bag, while the race finds a move worth one. */
const RACE_ALONE = 120;

const REPORT_MILLISECONDS = 200;

/** How far a move that has had only a glance must be ahead to rank above one that had a long look. */
const GLANCE_DOUBT = 0.2;

/** In points. Exchanges after the first move are not searched. */
const EXCHANGE_DOUBT = 3;

export async function solvePreEndgame(
  position: Position,
  options: SolveOptions,
  crew: Crew,
): Promise<Solution> {
  const { top = 1, named = [], opponent = DEFAULT_OPPONENT, seed = 0, reporter = SILENT } = options;
  const deals = new Deals(position, seed, options.beliefs);
  const problem = {
    position: { ...position, history: position.history.slice(-position.scorelessTurns - 1) },
    opponent,
    deals,
    top,
    ratings: options.ratings ?? [],
    crew,
  };
  const field = new Field(problem, named);
  await field.grow();
  const race = new Race(problem, field);
  const prover = new Prover(problem, field, race);
  const began = performance.now();
  let reportAt = began + REPORT_MILLISECONDS;
  const report = (): void => {
    const now = performance.now();
    const settled = field.all.filter(({ isSolved, isBeaten }) => isSolved || isBeaten);
    reporter.progress("Solving", settled.length, field.all.length + 1);
    options.onProgress?.(solutionOf(problem, field, race, prover));
    reportAt = now + Math.max(REPORT_MILLISECONDS, 20 * (performance.now() - now));
  };
  const proofShare = (): number =>
    performance.now() - began < RACE_ALONE * bagSize(position) ? 0 : Math.min(
      PROOF_SHARES[bagSize(position)],
      prover.proved.length > 0 ? Infinity : UNPROVED_SHARE,
    );
  await runJobs(
    crew,
    [{ next: () => race.next(), share: () => 1 }, { next: () => prover.next(), share: proofShare }],
    () => {
      if (performance.now() > reportAt) report();
      return prover.isDone;
    },
  );
  reporter.progress("Solving", 1, 1);
  return solutionOf(problem, field, race, prover);
}

function solutionOf(problem: Problem, field: Field, race: Race, prover: Prover): Solution {
  const { position, opponent, deals, top } = problem;
  const { level } = race;
  const ranked = (candidates: Candidate[], glanced: Candidate[] = []): Candidate[] =>
    [...new Set([...candidates, ...glanced])].map((candidate) => {
      const evidence = evidenceOf(candidate, level, deals.total);
      const { win, lead } = evidence ? figuresOf(evidence) : { win: -1, lead: 0 };
      return { candidate, win: win - (glanced.includes(candidate) ? GLANCE_DOUBT : 0), lead };
    }).sort((a, b) =>
      b.win - a.win || +!!b.candidate.proved - +!!a.candidate.proved || b.lead - a.lead ||
      a.candidate.order - b.candidate.order
    ).map(({ candidate }) => candidate);
  const best = ranked([...prover.proved, ...race.leaders(top), ...field.named].filter(
    ({ isBeaten }) => !isBeaten,
  ));
  // These have had less of a look, so none is put first.
  const others = race.byPromise().filter((other) => !other.isBeaten && !best.includes(other))
    .take(prover.isDone ? Math.max(0, top - best.length) : top).toArray();
  const isProof = !mayExchange(position);
  const moves = [...best.slice(0, 1), ...ranked(best.slice(1), others)]
    .filter((candidate, rank) => rank < top || field.named.includes(candidate))
    .map((candidate) =>
      solvedMove(
        position,
        candidate,
        evidenceOf(candidate, level, deals.total),
        isProof ? 0 : EXCHANGE_DOUBT,
      )
    );
  return {
    moves,
    opponent,
    inferred: deals.areBelieved || undefined,
    exact: isProof && prover.isDone,
    winProved: isProof && prover.isWinProved,
  };
}
