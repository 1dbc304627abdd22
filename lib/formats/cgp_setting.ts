// A CGP's operations that name its lexicon and rules.
import { at } from "../base/errors.ts";
import { NUMBER_SETTINGS, type Setting } from "../game/setting.ts";
import type { Cgp } from "./cgp.ts";

const NUMBER_OPCODES = [
  { opcode: "bb", field: "bingoBonus" },
  { opcode: "etl", field: "exchangeMinimum" },
  { opcode: "mcnz", field: "scorelessLimit" },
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
  if (rows.length === 21) setting.board ??= "standard21";
  return setting;
}

/** The operations that make a CGP say this. */
export function cgpOperations(setting: Setting): [string, string][] {
  return [...NAME_OPCODES, ...NUMBER_OPCODES]
    .filter(({ field }) => setting[field] !== undefined)
    .map(({ opcode, field }) => [opcode, String(setting[field]).replace(/[\s;]+/g, "_")]);
}
