// The requests that bring a game or a position in, and list what there is.
import { InputError } from "../../base/errors.ts";
import { rulesOf } from "../../game/setting.ts";
import { lexiconNameOf } from "../../lexicon/locate.ts";
import { otherSeat } from "../../rules/ending.ts";
import { formatRack } from "../../rules/rack.ts";
import { boardView } from "../../session/board_view.ts";
import type { Setup } from "../../study/input_schema.ts";
import { type HandedFile, readFiles } from "../../study/read_files.ts";
import type { Spot } from "../../study/reading.ts";
import { checkSetup } from "../../study/setup.ts";
import { newStudy, studyOfPosition } from "../../study/sources.ts";
import { type Handlers, spotOf } from "./client.ts";
import type { Reply, Request } from "./message_schema.ts";
import { tileCounts } from "./study_view.ts";

const EMPTY_SETUP: Setup = {
  tiles: [],
  racks: ["", ""],
  scores: [0, 0],
  onTurn: 0,
  scorelessTurns: 0,
};

function handedFile(file: Request<"open">["files"][number]): HandedFile {
  const { name } = file;
  if ("text" in file && typeof file.text === "string") return { name, content: file.text };
  try {
    return { name, content: Uint8Array.fromBase64((file as { base64: string }).base64) };
  } catch {
    throw new InputError(`${name}: Its bytes are not in base 64`);
  }
}

function setupOf({ course: { steps, transcript: { rules: { tiles } } }, place }: Spot): Setup {
  const { board, totals, onTurn: next, turn } = steps[place.at];
  const onTurn = turn?.player ?? next;
  const racks: Setup["racks"] = ["", ""];
  racks[onTurn] = formatRack(tiles, turn?.position.rack ?? []);
  racks[otherSeat(onTurn)] = formatRack(tiles, turn?.position.opponentRack ?? []);
  const scorelessTurns = turn?.position.scorelessTurns ?? 0;
  return {
    tiles: boardView(tiles, board).tiles,
    racks,
    scores: [...totals],
    onTurn,
    scorelessTurns,
  };
}

export const LIBRARY_REQUESTS: Handlers<"library" | "open" | "create" | "setup" | "forget"> = {
  async library({ desk: { library, lexica } }): Promise<Reply<"library">> {
    const lists = await library.lists();
    return { type: "library", ...lists, leftOut: [...library.leftOut], lexica: lexica.names() };
  },

  async open({ desk }, { files }): Promise<Reply<"opened">> {
    const { found, leftOut } = await readFiles(files.map(handedFile), desk.overrides);
    if (found.length === 0) {
      throw new InputError(leftOut[0] + (leftOut[1] ? `; and ${leftOut.length - 1} more` : ""));
    }
    const [study, second] = await desk.library.offer(found, leftOut);
    return { type: "opened", study: second || leftOut.length > 0 ? undefined : study };
  },

  async create({ desk }, { names, title, lexicon }): Promise<Reply<"opened">> {
    desk.lexica.check(lexicon);
    const study = newStudy(names, title, lexicon);
    return { type: "opened", study: await desk.library.add({ source: "Entered game", study }) };
  },

  async setup(client, request): Promise<Reply<"setup">> {
    const { desk: { lexica, library, overrides } } = client;
    const from = request.from && await spotOf(client, request.from);
    const own = from?.engine && lexiconNameOf(from.reading.choice.lexicon);
    const lexicon = request.lexicon ?? lexica.names().find((name) => name === own) ??
      lexica.names()[0];
    lexica.check(lexicon);
    const header = from?.study.header ?? newStudy([]).header;
    const names = [header.players[0].name, header.players[1].name] as [string, string];
    const rules = rulesOf(header, { ...overrides, lexicon });
    const setup = request.setup ?? (from ? setupOf(from) : EMPTY_SETUP);
    const { position, spare, faults } = checkSetup(rules, setup);
    const study = {
      ...studyOfPosition(position, { names, onTurn: setup.onTurn, lexicon }),
      lexicon,
    };
    return {
      type: "setup",
      setup,
      board: boardView(rules.tiles, position.board),
      names,
      lexicon,
      lexica: lexica.names(),
      spare: tileCounts(rules.tiles, spare),
      faults: [...faults],
      study: request.opens && faults.length === 0
        ? await library.add({ source: "Set-up position", study })
        : undefined,
    };
  },

  async forget({ desk }, { study }): Promise<Reply<"done">> {
    await desk.forget(study);
    return { type: "done" };
  },
};
