// The form for a new game, filled in a line at a time.
import { InputError, quote } from "../base/errors.ts";
import { oneOf, wholeNumber } from "../base/options.ts";
import { suggestion } from "../base/suggest.ts";
import { CHALLENGE_RULES } from "../game/challenge_rules.ts";
import { parseTimeControl } from "../game/clock.ts";
import { HUMAN } from "../players/loading.ts";
import { type GameChoice, type GameMenu, MOST_PASSES } from "../session/choice_schema.ts";
import { type Prompt, splitCommand } from "./play_prompt.ts";
import { fitted, SCREEN_WIDTH, type Shown } from "./play_screen.ts";
import { styled } from "./style.ts";

const HOW = 'Type a change, such as "opponent club". Enter starts the game; cancel leaves.';

interface Field {
  readonly value: string;
  readonly hint: string;
  read(text: string): Partial<GameChoice>;
}

function among(names: readonly string[], text: string): string {
  return names.find((name) => name.toLowerCase() === text.toLowerCase()) ??
    oneOf(...names)(text);
}

function fieldsOf({ opponents, lexica, boards }: GameMenu, choice: GameChoice): Map<string, Field> {
  const [own, other] = choice.names;
  const [specs, boardNames] = [opponents.map(({ spec }) => spec), boards.map(({ name }) => name)];
  const fields: Record<string, Field> = {
    opponent: {
      value: choice.opponent,
      hint: "one of those above",
      read: (text) => ({ opponent: among(specs, text) }),
    },
    name: { value: own, hint: "yours", read: (text) => ({ names: [text, other] }) },
    other: {
      value: choice.opponent === HUMAN ? other : "",
      hint: "the other person's name, against a human",
      read: (text) => ({ names: [own, text] }),
    },
    lexicon: {
      value: choice.lexicon,
      hint: lexica.join(" "),
      read: (text) => ({ lexicon: among(lexica, text) }),
    },
    board: {
      value: choice.board,
      hint: boardNames.join(" "),
      read: (text) => ({ board: among(boardNames, text) }),
    },
    challenge: {
      value: choice.challenge,
      hint: CHALLENGE_RULES.join(" "),
      read: (text) => ({ challenge: oneOf(...CHALLENGE_RULES)(text.toLowerCase()) }),
    },
    clock: {
      value: choice.minutes ? `${choice.minutes}+${choice.increment}` : "none",
      hint: "none, tournament, minutes, or minutes+seconds: 3+2",
      read: parseTimeControl,
    },
    first: {
      value: choice.first,
      hint: "you opponent draw",
      read: (text) => ({ first: oneOf("you", "opponent", "draw")(text.toLowerCase()) }),
    },
    passes: {
      value: `${choice.passes || "usual"}`,
      hint: `usual, or 2 to ${MOST_PASSES} in a row end the game`,
      read: (text) => ({
        passes: /^(usual|0)$/i.test(text) ? 0 : wholeNumber(2, MOST_PASSES)(text),
      }),
    },
  };
  return new Map(Object.entries(fields));
}

function drawForm({ opponents }: GameMenu, fields: Map<string, Field>): string[] {
  const line = (text: string): string => fitted(text, SCREEN_WIDTH).trimEnd();
  return [
    styled("bold", "New game: opponents, with their points a game and Elo"),
    ...opponents.map(({ spec, meanScore, elo, description }) =>
      line(
        meanScore === undefined
          ? `${spec.padEnd(17)} ${description}`
          : `${spec.padEnd(8)} ${meanScore}${`${elo}`.padStart(5)} ${description}`,
      )
    ),
    "",
    ...[...fields].map(([name, { value, hint }]) =>
      `${name.padEnd(10)}${styled("bold", fitted(value, 19))} ${
        styled("dim", fitted(hint, SCREEN_WIDTH - 30).trimEnd())
      }`
    ),
  ];
}

export async function chooseNewGame(prompt: Prompt): Promise<Shown | void> {
  const { table } = prompt;
  const menu = await table.menu(table.session.activeSeat);
  let [choice, said] = [menu.choice, HOW];
  while (true) {
    const fields = fieldsOf(menu, choice);
    const line = await prompt.ask({ page: drawForm(menu, fields), said: [said] });
    if (line === undefined || /^cancel$/i.test(line)) return;
    const [name, value] = splitCommand(line);
    try {
      if (name === "") return await table.newGame(table.session.activeSeat, choice);
      const field = fields.get(name);
      if (!field) {
        throw new InputError(
          `Unknown setting ${quote(name)}${suggestion(name, [...fields.keys()])}`,
        );
      }
      [choice, said] = [{ ...choice, ...field.read(value) }, HOW];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      said = error.message;
    }
  }
}
