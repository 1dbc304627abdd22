// The moves that give up a turn, or may, and so are asked about first.
import { CHALLENGE_TERMS, type ChallengeRule } from "../../../game/challenge_rules.ts";
import type { SessionView } from "../../../session/view_types.ts";
import type { JSX } from "../../page/preact.ts";
import type { Question } from "./connection.ts";
import { Dialog, ExchangeChooser } from "./dialogs.tsx";

export interface Intention {
  readonly type: "pass" | "challenge" | "resign" | "exchange";
  /** The tiles of an exchange that was suggested; none, for a suggested pass. */
  readonly suggested?: readonly string[];
}

export function Confirmation(
  { state, intention: { type, suggested }, send, onClose }: {
    state: SessionView;
    intention: Intention;
    send(question: Question): void;
    onClose(): void;
  },
): JSX.Element {
  if (type === "exchange") {
    const onChoose = (tiles: string): void => send({ type, tiles });
    return <ExchangeChooser {...{ state, suggested, onChoose, onClose }} />;
  }
  const [label, title, cost] = {
    pass: [
      "Pass",
      suggested ? "Suggested: pass" : "Pass this turn?",
      "You score nothing, and keep your tiles",
    ],
    challenge: [
      "Challenge",
      `Challenge ${state.atStake.join(", ")}?`,
      CHALLENGE_TERMS[state.challenge as ChallengeRule],
    ],
    resign: ["Resign", "Resign this game?", "You lose it, whatever the score"],
  }[type];
  return (
    <Dialog title={title} confirm={{ label, act: () => send({ type }) }} onClose={onClose}>
      <p class="muted">{`${cost}.`}</p>
    </Dialog>
  );
}
