// What a correction did to the plays after it, which keep their tiles and not their words.
import { counted } from "../base/text.ts";
import { isTurn } from "../game/transcript.ts";
import { wordsFormed } from "../rules/board.ts";
import { phoniesOf, type WordJudge } from "../rules/legality.ts";
import type { Play } from "../rules/move.ts";
import { spelledOut } from "../rules/notation.ts";
import { formatWord, type Tile } from "../rules/tiles.ts";
import type { Course } from "./course.ts";

interface Standing {
  readonly label: string;
  readonly words: readonly string[];
  readonly phonies: readonly string[];
  readonly score: number;
  readonly warnings: readonly string[];
}

/** Nothing for a play that does not fit, or waits behind one. */
function standingOf(
  { steps, transcript }: Course,
  at: number,
  isWord: WordJudge,
): Standing | undefined {
  if (at >= steps.length - 1) return undefined;
  const { events: { [at]: { action, score } }, rules: { tiles }, warnings } = transcript;
  const [{ board }, play] = [steps[at], action as Play];
  const spelled = (word: Tile[]): string => formatWord(tiles, word);
  return {
    label: spelledOut(tiles, board, play),
    words: wordsFormed(board, play).map(spelled),
    phonies: phoniesOf(board, play, isWord).map(spelled),
    score,
    warnings: warnings.filter(({ line }) => line === at).map(({ message }) => message),
  };
}

/** The places, before and after, of the last plays for as far back as they are written the same. */
function untouchedPlays(before: Course, after: Course): [number, number][] {
  const [old, now] = [before, after].map(({ entries }) =>
    [...entries.keys()].filter((at) => entries[at].kind === "play")
  );
  const pairs: [number, number][] = [];
  while (now.length > 0 && before.entries[old.at(-1)!]?.move === after.entries[now.at(-1)!].move) {
    pairs.unshift([old.pop()!, now.pop()!]);
  }
  return pairs;
}

function changeOf(old: Standing | undefined, now: Standing): string {
  const fresh = (field: "words" | "phonies" | "warnings"): string[] =>
    now[field].filter((text) => !old?.[field].includes(text));
  const change = !old
    ? `fits again, as ${now.label}`
    : old.label !== now.label
    ? `was ${old.label}, and is now ${now.label}`
    : `${old.words}` !== `${now.words}`
    ? `is still ${now.label}, but now forms ${now.words.join(", ")}`
    : old.score !== now.score
    ? `is still ${now.label}, but now scores ${now.score}`
    : fresh("warnings").length > 0 && `is still ${now.label}`;
  const phonies = fresh("phonies").length > 0 &&
    `Not in the lexicon: ${fresh("phonies").join(", ")}`;
  return [change, phonies, ...fresh("warnings")].filter(Boolean).join(". ");
}

/** A sentence or two for each play, but the one typed at `edited`, that is not what it was. */
export function consequencesOf(
  before: Course,
  after: Course,
  edited: number,
  isWord: WordJudge,
): string[] {
  return untouchedPlays(before, after).flatMap(([was, at]) => {
    const turn = `Turn ${after.entries.slice(0, at + 1).filter(isTurn).length}`;
    const [old, now] = [standingOf(before, was, isWord), standingOf(after, at, isWord)];
    if (now) {
      const change = was === edited && at === edited ? "" : changeOf(old, now);
      return change ? `${turn} ${change}.` : [];
    }
    if (at > after.steps.length - 1) return [];
    const waiting = after.entries.slice(at + 1).filter(isTurn).length;
    const rest = waiting > 0 ? ` It holds up ${counted(waiting, "later turn")}.` : "";
    return `${turn}, ${
      old?.label ?? after.entries[at].move
    }, no longer fits: ${after.fault}.${rest}`;
  });
}
