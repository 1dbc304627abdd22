// The live analysis of the place on show, and which of its moves the user is looking at.
import { useState } from "../../../page/preact.ts";
import { MOST_NAMED } from "../../limits.ts";
import type { Request } from "../../message_schema.ts";
import type { Candidate, StudyView } from "../../view_schema.ts";
import { type Answer, useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";
import { subjectOf, useStateAbout } from "./subject.ts";

const [USUAL_SECONDS, DEEP_SECONDS] = [30, 300];
const MOST_REMEMBERED = 200;

type Opponent = Request<"analyse">["opponent"];

interface Looking {
  /** Moves that the user laid. */
  readonly own: readonly string[];
  /** Those of them that the analysis did not have, and must rank. */
  readonly named: readonly string[];
  readonly seconds: number;
  readonly isStopped?: boolean;
  /** As it was when chosen; it stays drawn even if it drops off the list. */
  readonly chosen?: Candidate;
  /** How many moves of its line are drawn after it. */
  readonly ply: number;
  /** One of its replies that is drawn. */
  readonly reply?: string;
  /** Kept beside the chosen one. */
  readonly pinned?: Candidate;
}

export interface AnalysisState extends Looking {
  readonly answer: Answer<"analyse">;
  readonly infers: boolean;
  readonly opponent: Opponent;
  readonly showsHeat: boolean;
  readonly canGoDeeper: boolean;
  /** The chosen move, else the best. */
  readonly focus?: Candidate;
  look(change: Partial<Looking>): void;
  choose(candidate?: Candidate): void;
  rank(candidate: Candidate): void;
  goDeeper(): void;
  setInfers(infers: boolean): void;
  setOpponent(opponent: Opponent): void;
  setShowsHeat(shows: boolean): void;
}

/** An analysis that ran to its end is not run again when the user comes back to it. */
function useRememberedAnalysis(
  connection: Connection,
  request: Request<"analyse">,
  subject: string,
  runs: boolean,
): Answer<"analyse"> {
  const [finished] = useState(() => new Map<string, Answer<"analyse">>());
  const key = `${subject} ${JSON.stringify(request)}`;
  const known = finished.get(key);
  const answer = useAnswer(connection, "analyse", runs && !known ? request : undefined, subject);
  if (answer.isDone && !answer.fault) {
    finished.set(key, answer);
    if (finished.size > MOST_REMEMBERED) finished.delete(finished.keys().next().value!);
  }
  return known ?? answer;
}

export function useAnalysis(
  connection: Connection,
  view: StudyView,
  isWanted: boolean,
): AnalysisState {
  const { study, place, step } = view;
  const subject = subjectOf(view);
  const [looking, look] = useStateAbout<Looking>(subject, {
    own: [],
    named: [],
    seconds: USUAL_SECONDS,
    ply: 0,
  });
  const [infers, setInfers] = useState(true);
  const [opponent, setOpponent] = useState<Opponent>();
  const [showsHeat, setShowsHeat] = useState(false);
  const { named, seconds, isStopped } = looking;
  const answer = useRememberedAnalysis(
    connection,
    { study, place, moves: [...named], seconds, infers, opponent },
    subject,
    isWanted && !isStopped && !step.obstacle,
  );
  const current = (candidate?: Candidate): Candidate | undefined =>
    candidate && (answer.reply?.moves.find(({ move }) => move === candidate.move) ?? candidate);
  const chosen = current(looking.chosen);
  const choose = (chosen?: Candidate): void => look({ chosen, ply: 0, reply: undefined });
  return {
    ...looking,
    answer,
    infers,
    opponent,
    showsHeat,
    canGoDeeper: !answer.reply?.analysis?.exact && (!!isStopped || seconds < DEEP_SECONDS),
    chosen,
    pinned: current(looking.pinned),
    focus: chosen ?? answer.reply?.moves[0],
    look,
    choose,
    rank(candidate): void {
      choose(candidate);
      look({ own: [...looking.own, candidate.move] });
      if (answer.reply?.moves.some(({ move }) => move === candidate.move)) return;
      look({ named: [...named, candidate.move].slice(-MOST_NAMED), isStopped: false });
    },
    goDeeper: () => look({ isStopped: false, seconds: isStopped ? seconds : DEEP_SECONDS }),
    setInfers,
    setOpponent,
    setShowsHeat,
  };
}
