// A CGP's operations that name its lexicon and rules.
import { at } from "../base/errors.ts";
import {
  NUMBER_SETTINGS,
  type Overrides,
  rulesOf,
  type Setting,
  spelledOut,
  withEnglishEnding,
} from "../game/setting.ts";
import { SUPER_LAYOUT, SUPER_LAYOUT_ALIAS } from "../rules/layout.ts";
import { isStalemate, lullOf } from "../rules/lull.ts";
import type { PastTurn, Position } from "../rules/position.ts";
import { languageRulesOf } from "../rules/tile_sets.ts";
import { type Cgp, positionOfCgp } from "./cgp.ts";

/** Gives the turns that led to a position. See history.ts, which a bare CGP need not load. */
export type HistoryReader = (position: Position) => PastTurn[];

const NUMBER_OPCODES = [
  { opcode: "bb", field: "bingoBonus" },
  { opcode: "etl", field: "exchangeMinimum" },
  { opcode: "mcnz", field: "scorelessLimit" },
  // Our own: CGP has no opcode for a limit on passes.
  { opcode: "mcnp", field: "passLimit" },
] as const;

const NAME_OPCODES = [
  { opcode: "lex", field: "lexicon" },
  { opcode: "ld", field: "tiles" },
  { opcode: "bdn", field: "board" },
  { opcode: "var", field: "variant" },
] as const;

export function settingOfCgp({ operations, rows }: Cgp): Setting {
  const setting: Setting = {};
  for (const { opcode, field } of NAME_OPCODES) {
    if (operations.has(opcode)) setting[field] = operations.get(opcode);
  }
  for (const { opcode, field } of NUMBER_OPCODES) {
    const operand = operations.get(opcode);
    if (operand === undefined) continue;
    setting[field] = at(`CGP "${opcode}"`, () => NUMBER_SETTINGS[field](operand));
  }
  if (rows.length === SUPER_LAYOUT.size) setting.board ??= SUPER_LAYOUT_ALIAS;
  return setting;
}

/** The position, under the rules that its setting gives and that it can have arisen under. */
export function positionUnder(
  cgp: Cgp,
  setting: Setting,
  overrides: Overrides,
  history?: HistoryReader,
): Position {
  const bare = positionOfEitherSet(cgp, setting, overrides);
  const position = history === undefined ? bare : { ...bare, history: history(bare) };
  if (!isStalemate(position.rules, lullOf(position))) return position;
  const rules = withEnglishEnding(position.rules, setting);
  return isStalemate(rules, lullOf(position)) ? position : { ...position, rules };
}

/** "standard21" means the ordinary tiles only while there are enough of them. */
function positionOfEitherSet(cgp: Cgp, setting: Setting, overrides: Overrides): Position {
  try {
    return positionOfCgp(cgp, rulesOf(setting, overrides));
  } catch (error) {
    if (setting.board?.toLowerCase() !== SUPER_LAYOUT.name) throw error;
    return positionOfCgp(cgp, rulesOf({ ...setting, board: SUPER_LAYOUT_ALIAS }, overrides));
  }
}

/** The operations that make a CGP say this, also to a reader that knows only English rules. */
export function cgpOperations(setting: Setting): [string, string][] {
  const named = spelledOut(setting);
  const whole = { ...languageRulesOf(named.tiles ?? ""), ...named };
  return [...NAME_OPCODES, ...NUMBER_OPCODES]
    .filter(({ field }) => whole[field] !== undefined)
    .map(({ opcode, field }) => [opcode, String(whole[field]).replace(/[\s;]+/g, "_")]);
}
