import { CHALLENGE_RULES, CHALLENGE_TERMS } from "../../../game/challenge_rules.ts";
import { MOST_INCREMENT, MOST_MINUTES, TOURNAMENT_TIME } from "../../../game/clock.ts";
import type { GameChoice, GameMenu } from "../../../session/choice_schema.ts";
import type { SessionView } from "../../../session/view_types.ts";
import { type JSX, useRef, useState } from "../../page/preact.ts";
import { type Ask, useAnswer } from "./connection.ts";
import { Dialog } from "./dialogs.tsx";

const PERSON = "human";
const CLOCKS = {
  "None": { minutes: 0, increment: 0 },
  "Tournament, 25 minutes": TOURNAMENT_TIME,
  "Quick, 10 minutes": { minutes: 10, increment: 0 },
  "Blitz, 3 minutes + 5 s": { minutes: 3, increment: 5 },
};
const OTHER_CLOCK = "Other";
const STARTERS = { draw: "Draw for it", you: "You", opponent: "Your opponent" };
const PASS_COUNTS = [2, 3, 4, 5, 6];

interface FormProps {
  menu: GameMenu;
  choice: GameChoice;
  change(changes: Partial<GameChoice>): void;
}

function Opponents({ menu, choice, change }: FormProps): JSX.Element {
  return (
    <fieldset class="opponents">
      <legend>Opponent</legend>
      {menu.opponents.map(({ spec, name, description, meanScore, elo }) => (
        <label key={spec}>
          <input
            type="radio"
            name="opponent"
            checked={spec === choice.opponent}
            onChange={() => change({ opponent: spec })}
          />
          <strong>{name}</strong>
          <span class="figures">
            {meanScore !== undefined && `${meanScore} a game · Elo ${elo}`}
          </span>
          <small>{description}</small>
        </label>
      ))}
      <small>Measured level against level, on the free lexicon.</small>
    </fieldset>
  );
}

function Select(
  { label, value, options, onChoose, note }: {
    label: string;
    value: string;
    options: readonly (readonly [value: string, text: string])[];
    onChoose(value: string): void;
    note?: string;
  },
): JSX.Element {
  return (
    <label class={note === undefined ? "" : "whole"}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {options.map(([value, text]) => <option key={value} value={value}>{text}</option>)}
      </select>
      {note && <small>{note}</small>}
    </label>
  );
}

function ClockFields({ choice, change }: FormProps): JSX.Element {
  const [name, setName] = useState(
    Object.entries(CLOCKS).find(([, { minutes, increment }]) =>
      minutes === choice.minutes && increment === choice.increment
    )?.[0] ?? OTHER_CLOCK,
  );
  const number = (field: "minutes" | "increment", label: string, max: number): JSX.Element => (
    <label>
      <span>{label}</span>
      <input
        type="number"
        required
        min={0}
        max={max}
        step={field === "minutes" ? "any" : 1}
        defaultValue={choice[field]}
        onInput={({ currentTarget }) => change({ [field]: Number(currentTarget.value) })}
      />
    </label>
  );
  return (
    <>
      <Select
        label="Clock"
        value={name}
        options={[...Object.keys(CLOCKS), OTHER_CLOCK].map((name) => [name, name])}
        note={choice.minutes > 0 ? "Each minute of overtime that is started costs 10 points" : ""}
        onChoose={(name) => {
          setName(name);
          change(CLOCKS[name as keyof typeof CLOCKS] ?? TOURNAMENT_TIME);
        }}
      />
      {name === OTHER_CLOCK && number("minutes", "Minutes each", MOST_MINUTES)}
      {name === OTHER_CLOCK && number("increment", "Seconds a move", MOST_INCREMENT)}
    </>
  );
}

function Terms(props: FormProps): JSX.Element {
  const { menu, choice, change } = props;
  const nameField = (index: number, label: string): JSX.Element => (
    <label class={choice.opponent === PERSON ? "" : "whole"}>
      <span>{label}</span>
      <input
        maxLength={40}
        value={choice.names[index]}
        onInput={({ currentTarget: { value } }) =>
          change({ names: choice.names.with(index, value) as GameChoice["names"] })}
      />
    </label>
  );
  return (
    <div class="fields">
      {nameField(0, "Your name")}
      {choice.opponent === PERSON && nameField(1, "Their name")}
      <Select
        label="Lexicon"
        value={choice.lexicon}
        options={menu.lexica.map((name) => [name, name])}
        onChoose={(lexicon) => change({ lexicon })}
      />
      <Select
        label="Board"
        value={choice.board}
        options={menu.boards.map(({ name, size }, index) => [
          name,
          `${size}×${size}${index > 1 ? `, ${name}` : ""}`,
        ])}
        onChoose={(board) => change({ board })}
      />
      <Select
        label="Challenge rule"
        value={choice.challenge}
        options={CHALLENGE_RULES.map((rule) => [rule, rule])}
        note={CHALLENGE_TERMS[choice.challenge]}
        onChoose={(rule) => change({ challenge: rule as GameChoice["challenge"] })}
      />
      <ClockFields {...props} />
      <Select
        label="Who starts"
        value={choice.first}
        options={Object.entries(STARTERS)}
        onChoose={(first) => change({ first: first as GameChoice["first"] })}
      />
      <Select
        label="Passes that end it"
        value={`${choice.passes}`}
        options={[
          ["0", "The usual rule"],
          ...PASS_COUNTS.map((count) => [`${count}`, `${count} in a row`] as const),
        ]}
        onChoose={(passes) => change({ passes: Number(passes) })}
      />
    </div>
  );
}

export function NewGame(
  { ask, state, onClose }: { ask: Ask; state: SessionView; onClose(): void },
): JSX.Element {
  const { reply: menu, fault: menuFault } = useAnswer<"menu">(ask, { type: "menu" });
  const [changes, setChanges] = useState<Partial<GameChoice>>({});
  const [fault, setFault] = useState("");
  const [isStarting, setStarting] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const change = (more: Partial<GameChoice>): void => {
    setFault("");
    setChanges((changes) => ({ ...changes, ...more }));
  };
  const props = menu && { menu, choice: { ...menu.choice, ...changes }, change };
  const start = (): void => {
    if (!form.current!.reportValidity()) return;
    setStarting(true);
    ask({ type: "new", choice: props!.choice }).then(onClose, ({ message }) => {
      setFault(message);
      setStarting(false);
    });
  };
  const isLeaving = !state.result && state.turns.some(({ player }) => state.players[player].human);
  return (
    <Dialog
      title={isLeaving ? "New game (this one stays saved)" : "New game"}
      kind="wide"
      confirm={{
        label: isStarting ? "Starting…" : "Start",
        isDisabled: !menu || isStarting,
        act: start,
      }}
      fault={fault || menuFault}
      onClose={onClose}
    >
      {props && (
        <form ref={form} class="new-game" onSubmit={(event) => event.preventDefault()}>
          <Opponents {...props} />
          <Terms {...props} />
        </form>
      )}
    </Dialog>
  );
}
