// What happens at the table, in words for the players.
import { formatAction } from "../formats/action.ts";
import { CHALLENGE_BONUS } from "../game/challenge_rules.ts";
import { describeTimeControl } from "../game/clock.ts";
import { describeLexicon } from "../game/lexicon_choice.ts";
import { isLostChallenge, LOST_CHALLENGE_LABEL } from "../game/lost_challenge.ts";
import type { Concession, Referee } from "../game/referee.ts";
import type { GameEvent, Transcript } from "../game/transcript.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { STANDARD_LAYOUT } from "../rules/layout.ts";
import { formatRack } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import type { Plan } from "./plan.ts";
import { type Sitters, YOU } from "./seats.ts";
import type { SessionView } from "./view_types.ts";

/** "You win", but "First wins". */
function does(name: string, verb: string): string {
  return `${name} ${verb}${name === YOU ? "" : "s"}`;
}

export function tellTerms({ engine: { lexicon, rules }, ...plan }: Plan): string {
  const { size } = rules.layout;
  return [
    `Lexicon ${describeLexicon(lexicon.name, plan.lexicon.source)}`,
    size !== STANDARD_LAYOUT.size && `${size}×${size}`,
    plan.rule === "void" ? "no challenges" : `${plan.rule} challenge`,
    plan.time && describeTimeControl(plan.time),
    plan.passLimit && `${plan.passLimit} passes end it`,
  ].filter(Boolean).join(" · ");
}

/** A line of the score sheet that is not a play. */
export function tellEvent(
  { tiles, endScoring }: Rules,
  event: GameEvent,
): string {
  const { action, score } = event;
  const written = formatAction(tiles, action);
  switch (action.kind) {
    case "play":
      return written;
    case "pass":
      return isLostChallenge(event) ? LOST_CHALLENGE_LABEL : "pass";
    case "exchange":
      return `exchange ${written.slice(1)}`;
    case "withdrawn":
      return "challenged off";
    case "challenge":
      return score > 0 ? "challenge bonus" : "challenged, stands";
    case "time":
      return "overtime penalty";
    case "end-bonus":
      return `out: ${endScoring === "split" ? "" : "2 × "}${formatRack(tiles, action.tiles)} left`;
    case "end-penalty":
      return `left with ${formatRack(tiles, action.tiles)}`;
  }
}

/** Once the referee has ruled. `words` are all that the play formed. */
export function tellChallenge(
  sitters: Sitters,
  challenger: Seat,
  { rule, game }: Referee,
  words: readonly string[],
  phonies: readonly string[],
): string {
  const [name, player] = [sitters[challenger].name, sitters[otherSeat(challenger)].name];
  const are = (list: readonly string[]): string =>
    `${list.join(", ")} ${list.length > 1 ? "are" : "is"}`;
  if (phonies.length > 0) {
    return `${name} challenged: ${are(phonies)} not valid, so the play comes off.`;
  }
  const bonus = CHALLENGE_BONUS[rule];
  const cost = bonus
    ? `${does(player, "get")} ${bonus} points.`
    : game.onTurn === challenger
    ? "The play stands."
    : `${does(name, "lose")} a turn.`;
  return `${name} challenged, but ${are(words)} valid. ${cost}`;
}

export function tellConcession(sitters: Sitters, { seat, cause }: Concession): string {
  const { name } = sitters[seat];
  return cause === "resigned"
    ? `${name} resigned.`
    : `${name} lost a challenge under the triple rule.`;
}

export function tellResult(
  sitters: Sitters,
  { scores, events, rules }: Transcript,
  concession: Concession | undefined,
): NonNullable<SessionView["result"]> {
  if (concession) {
    const winner = otherSeat(concession.seat);
    const detail = tellConcession(sitters, concession);
    return { winner, headline: does(sitters[winner].name, "win"), detail };
  }
  const closing = events.flatMap(({ player, action, score }) => {
    const { name } = sitters[player];
    const tiles = "tiles" in action ? formatRack(rules.tiles, action.tiles) : "";
    if (action.kind === "time") return `${does(name, "lose")} ${-score} for overtime.`;
    if (action.kind === "end-penalty") return `${does(name, "lose")} ${-score} for ${tiles}.`;
    if (action.kind !== "end-bonus") return [];
    return `${name} went out: ${score} for the ${tiles} left on the other rack.`;
  });
  const isOut = events.some(({ action }) => action.kind === "end-bonus");
  const detail = [...isOut ? [] : ["Too many turns without a play."], ...closing].join(" ");
  if (scores[0] === scores[1]) return { headline: `A draw, ${scores[0]} each`, detail };
  const winner = scores[0] > scores[1] ? 0 : 1;
  const headline = `${does(sitters[winner].name, "win")}, ${scores[winner]} to ${
    scores[otherSeat(winner)]
  }`;
  return { winner, headline, detail };
}
