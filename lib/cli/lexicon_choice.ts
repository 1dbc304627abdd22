// The lexicon of each game or position that a command judges.
import {
  isPlainlySound,
  lexiconOfPosition,
  positionOfSoundRecord,
  type PositionRecord,
  type ReadPosition,
} from "../formats/position_record.ts";
import {
  type LexiconChoice,
  LexiconChooser,
  lexiconFields,
  STAND_IN_WARNING,
} from "../game/lexicon_choice.ts";
import type { Transcript } from "../game/transcript.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import type { InputGame } from "./input_game.ts";
import type { Input } from "./inputs.ts";
import { complain } from "./messages.ts";
import { load } from "./on_demand.ts";

export interface JudgedGame extends InputGame {
  readonly lexicon: string;
  readonly choice: LexiconChoice;
}

async function transcriptOf(input: Input): Promise<Transcript> {
  if ("transcript" in input) return input.transcript;
  const reader = await load("../formats/game_record_reader.ts");
  return reader.transcriptOfRecord(reader.checkGameRecord(input.record), input.overrides);
}

export class Lexica {
  #chooser?: LexiconChooser;
  #hasWarned = false;

  /** Nothing if `strict` refuses the game. */
  async game(input: Input, strict: boolean | undefined): Promise<JudgedGame | undefined> {
    const read = await transcriptOf(input);
    const choice = await this.#chooserFor(input).forGame(read);
    const overrides = this.#chooserFor(input).overridesFor(choice, read.rules);
    const transcript = "transcript" in input && overrides !== input.overrides
      ? input.reread?.(overrides)
      : undefined;
    const game = "transcript" in input
      ? (await load("./input_game.ts")).gameOfTranscript({
        ...input,
        overrides,
        ...transcript && { transcript },
      }, strict)
      : (await load("./games.ts")).gameOfInput({ ...input, overrides }, strict);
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
    if (!isPlainlySound(record)) {
      (await load("../formats/position_record_reader.ts")).checkPositionRecord(record);
    }
    const history = record.history &&
      (await load("../formats/history.ts")).historyReader(record.history);
    const read = positionOfSoundRecord(record, overrides, history);
    const naming = { lexicon: lexiconOfPosition(record), lexiconSource: record.lexiconSource };
    const choice = await this.#chooserFor(input).forPosition(read.position, naming);
    const chosen = this.#chooserFor(input).overridesFor(choice, read.position.rules);
    const { position } = chosen === overrides
      ? read
      : positionOfSoundRecord(record, chosen, history);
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
