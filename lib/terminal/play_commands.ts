// What a person can type during a game.
import type { AnalysisService } from "../analysis/service.ts";
import { InputError, quote } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { readTypedPlay } from "../game/typed_play.ts";
import type { Seat } from "../rules/ending.ts";
import { PASS } from "../rules/move.ts";
import { parseRack } from "../rules/rack.ts";
import { adviceOf, HINT } from "../session/advice.ts";
import type { Session } from "../session/session.ts";
import { percent } from "./style.ts";

const HINTS = 3;

const HELP = [
  "8H QUIZ plays across and H8 QUIZ down: the whole word, or only your letters.",
  "A blank is found for you; to choose, type its letter alone in lower case: QUiZ.",
  "exchange ABC, pass, challenge, hint, undo, help, and q to quit.",
];

/** Each returns lines to show. */
type Action = (
  session: Session,
  seat: Seat | undefined,
  rest: string,
  service: AnalysisService,
) => Promise<string[]> | string[] | void;

const COMMANDS: Record<string, Action> = {
  exchange(session, seat, rest): void {
    const tiles = parseRack(
      session.engine.rules.tiles,
      rest.replaceAll(" ", ""),
      session.referee.game.position().rack,
    );
    session.move(seat, { kind: "exchange", tiles });
  },
  pass: (session, seat) => session.move(seat, PASS),
  challenge: (session, seat) => session.challenge(seat),
  undo: (session) => session.undo(session.humanSeats),
  help: () => HELP,
  async hint(session, seat, _, service): Promise<string[]> {
    session.checkTurn(seat);
    const position = session.referee.game.position();
    const analysis = await service.analyse(session.engine, position, { ...HINT, top: HINTS });
    return adviceOf(position, analysis).moves.map(({ label, score, leave, win }) =>
      `Hint: ${label} for ${score}${leave && `, keeping ${leave}`}; wins ${
        analysis.exact ? "" : "about "
      }${percent(win!, 0)}`
    );
  },
};

const SHORT_FORMS = new Map(
  Object.entries({ x: "exchange", ex: "exchange", exch: "exchange", "-": "pass", "?": "help" }),
);

export function isQuit(line: string): boolean {
  return /^(q|quit|exit)$/i.test(line.trim());
}

/** Whether the line makes sense while a bot is thinking. */
export function isUrgent(line: string): boolean {
  return isQuit(line) || /^(undo|help|\?)$/i.test(line.trim());
}

export async function obey(
  session: Session,
  seat: Seat | undefined,
  line: string,
  service: AnalysisService,
): Promise<string[]> {
  const [, first, rest] = /^(\S*)\s*(.*)$/s.exec(line.trim().replace(/^-(?=\S)/, "exchange "))!;
  const name = SHORT_FORMS.get(first.toLowerCase()) ?? first.toLowerCase();
  if (first === "") return [];
  if (Object.hasOwn(COMMANDS, name) && !/\d/.test(rest)) {
    return await COMMANDS[name](session, seat, rest, service) ?? [];
  }
  if (!/\d/.test(line)) {
    throw new InputError(
      `Unknown command ${quote(first)}${suggestion(first, Object.keys(COMMANDS))}`,
    );
  }
  session.checkTurn(seat);
  const { game, isWord } = session.referee;
  session.move(
    seat,
    readTypedPlay(game.position(), line.replace(/^\s*play\s+(?=\S+\s+\S)/i, ""), isWord),
  );
  return [];
}
