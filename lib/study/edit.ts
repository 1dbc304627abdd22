// Every change that a user can make to a study.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { plainLine } from "../base/text.ts";
import { readNamedMove } from "../game/named_move.ts";
import { courseOf } from "./course.ts";
import { type Editing, withNote, withTheirTiles } from "./editing.ts";
import type { Edit } from "./input_schema.ts";
import { type ReadMove, readMove, readRack, turnAt } from "./read_move.ts";
import { entered } from "./sheet_edits.ts";
import { type Edited, MAIN_LINE } from "./study.ts";
import { lineOf, pruned, withLine } from "./tree.ts";
import { parseTypedLine, type TypedMove } from "./typed_line.ts";
import { cutBack, played, withOtherRack, withoutVariation } from "./variations.ts";

export function edited(editing: Editing, edit: Edit, random: Random): Edited {
  const { study, place, overrides } = editing;
  const { header } = study;
  switch (edit.kind) {
    case "enter":
      return entered(editing, parseTypedLine(edit.text, header.players));
    case "try":
      return tried(editing, edit.text, random);
    case "note":
      return withNote(editing, edit.text, false);
    case "details": {
      const [first, second] = header.players.map((player, seat) => {
        const name = plainLine(edit.names[seat]) || player.name;
        return name === player.name ? player : { name };
      });
      const title = plainLine(edit.title) || undefined;
      return { study: { ...study, header: { ...header, players: [first, second], title } }, place };
    }
    case "lexicon": {
      const after = { ...study, lexicon: edit.name };
      // Another language has other tiles, which must still spell the game.
      const fault = courseOf(after, after.lines[MAIN_LINE], overrides).fault;
      if (fault && !courseOf(study, study.lines[MAIN_LINE], overrides).fault) {
        throw new InputError(`The game cannot be played with that lexicon's tiles: ${fault}`);
      }
      for (const line of after.lines.slice(1)) courseOf(after, line, overrides);
      return { study: after, place };
    }
    case "deleteVariation": {
      const line = study.lines.find(({ id }) => id === edit.line);
      if (!line) throw new InputError("There is no such variation");
      const after = withoutVariation(study, line);
      return lineOf(after.study, place.line).id === place.line ? { ...after, place } : after;
    }
    case "revert": {
      const { original = study.lines[MAIN_LINE], ...rest } = study;
      const shared = original.entries.findIndex((entry, at) =>
        entry.move !== study.lines[MAIN_LINE].entries[at]?.move
      );
      const last = shared < 0 ? original.entries.length : shared;
      const kept = pruned(rest, ({ parent, from }) => parent === MAIN_LINE && from > last);
      return { study: withLine(kept, original), place };
    }
  }
}

/** The move as a variation would take it. */
export function readTriedMove({ place, course, isWord }: Editing, typed: TypedMove): ReadMove {
  const step = course.steps[place.at];
  const rack = typed.rack === undefined ? turnAt(step).position.rack : readRack(step, typed.rack);
  return readMove(
    step,
    rack,
    typed.move,
    (position, text) => readNamedMove(position, text, isWord, true),
  );
}

function tried(editing: Editing, text: string, random: Random): Edited {
  const typed = parseTypedLine(text, editing.study.header.players);
  switch (typed.kind) {
    case "move":
      return played(editing, readTriedMove(editing, typed), random);
    case "rack":
      return withOtherRack(editing, typed.tiles);
    case "theirs":
      return withTheirTiles(editing, typed.tiles);
    case "note":
      return withNote(editing, typed.text, true);
    case "delete":
      return cutBack(editing);
    default:
      throw new InputError("Challenges and penalties are entered under Edit");
  }
}
