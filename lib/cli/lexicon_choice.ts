// The lexicon of each game or position that a command judges.
import { checkGameRecord, transcriptOfRecord } from "../formats/game_record_reader.ts";
import {
  lexiconOfPosition,
  positionOfRecord,
  type PositionRecord,
  type ReadPosition,
} from "../formats/position_record.ts";
import {
  type LexiconChoice,
  LexiconChooser,
  lexiconFields,
  STAND_IN_WARNING,
} from "../game/lexicon_choice.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { gameOfInput, type InputGame } from "./games.ts";
import type { Input } from "./inputs.ts";
import { complain } from "./messages.ts";

export interface JudgedGame extends InputGame {
  readonly lexicon: string;
  readonly choice: LexiconChoice;
}

export class Lexica {
  #chooser?: LexiconChooser;
  #hasWarned = false;

  /** Nothing if `strict` refuses the game. */
  async game(input: Input, strict: boolean | undefined): Promise<JudgedGame | undefined> {
    const read = "transcript" in input
      ? input.transcript
      : transcriptOfRecord(checkGameRecord(input.record), input.overrides);
    const choice = await this.#chooserFor(input).forGame(read);
    const overrides = this.#chooserFor(input).overridesFor(choice, read.rules);
    const transcript = "transcript" in input && overrides !== input.overrides
      ? input.reread?.(overrides)
      : undefined;
    const game = gameOfInput({ ...input, overrides, ...transcript && { transcript } }, strict);
    if (!game) return undefined;
    const named = lexiconFields(choice);
    return {
      ...game,
      lexicon: choice.lexicon,
      choice,
      record: () => ({ ...game.record(), ...named }),
    };
  }

  async position(
    input: Input & { record: PositionRecord },
  ): Promise<ReadPosition & { choice: LexiconChoice }> {
    const { record, overrides } = input;
    const read = positionOfRecord(record, overrides);
    const naming = { lexicon: lexiconOfPosition(record), lexiconSource: record.lexiconSource };
    const choice = await this.#chooserFor(input).forPosition(read.position, naming);
    const chosen = this.#chooserFor(input).overridesFor(choice, read.position.rules);
    const { position } = chosen === overrides ? read : positionOfRecord(record, chosen);
    // An engine of ours may be told its lexicon's path by its caller.
    const isAsRead = lexiconNameOf(read.lexicon ?? "") === choice.lexicon;
    return { position, lexicon: isAsRead ? read.lexicon : choice.lexicon, choice };
  }

  /** Of a stand-in, once for a whole stream. */
  warnIfDoubtful({ lexicon, isStandIn, likelier }: LexiconChoice, place: string): void {
    if (likelier) {
      complain(
        `${place}: Judged by your default, ${lexiconNameOf(lexicon)}, though its words fit ` +
          `${likelier} better; --lexicon ${likelier} judges it by that`,
      );
    }
    if (!isStandIn || this.#hasWarned) return;
    this.#hasWarned = true;
    complain(`${place}: ${STAND_IN_WARNING}`);
  }

  #chooserFor({ overrides }: Input): LexiconChooser {
    return this.#chooser ??= new LexiconChooser(overrides);
  }
}
