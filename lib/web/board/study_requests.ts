// The requests that show a study, change it, or write it out.
import { phoniesIn } from "../../analysis/played.ts";
import { InputError, quote } from "../../base/errors.ts";
import { formatAction } from "../../formats/action.ts";
import { formatGcg } from "../../formats/gcg/write.ts";
import { playOfPlacements } from "../../game/typed_play.ts";
import { lexiconNameOf } from "../../lexicon/locate.ts";
import { tilesUsed } from "../../rules/move.ts";
import { formatMove } from "../../rules/notation.ts";
import { rackWithout } from "../../rules/rack.ts";
import { BLANKED, type Tile } from "../../rules/tiles.ts";
import { placementsOf } from "../../session/board_view.ts";
import type { Placement } from "../../session/view_types.ts";
import { readTriedMove } from "../../study/edit.ts";
import type { OpenStudy } from "../../study/open_study.ts";
import { turnAt } from "../../study/read_move.ts";
import type { Spot } from "../../study/reading.ts";
import { readSheetMove } from "../../study/sheet_edits.ts";
import { parseTypedLine } from "../../study/typed_line.ts";
import { type Client, type Handlers, spotOf } from "./client.ts";
import type { Reply } from "./message_schema.ts";
import { actionLabel } from "./sheet_view.ts";
import { studyView } from "./study_view.ts";

async function viewAfter(
  { desk }: Client,
  study: string,
  change: (open: OpenStudy) => Promise<Spot>,
): Promise<Reply<"view">> {
  const { open, reviewer } = await desk.study(study);
  const { version } = open.kept;
  const spot = await change(open);
  if (open.kept.version !== version) reviewer.follow();
  return studyView(desk, open, spot);
}

/** Tiles laid on the board, as the play that they make. */
function textOfPlacements(spot: Spot, placements: readonly Placement[]): string {
  const { rules: { tiles }, board } = turnAt(spot.course.steps[spot.place.at]).position;
  const placed = new Map(placements.map(({ square, letter }): [number, Tile] => {
    const tile = tiles.letters.indexOf(letter.toUpperCase());
    if (tile < 1) throw new InputError(`No tile has the letter ${quote(letter)}`);
    return [square, letter === tiles.letters[tile] ? tile : tile | BLANKED];
  }));
  return formatMove(tiles, playOfPlacements(board, placed));
}

export const STUDY_REQUESTS: Handlers<"show" | "edit" | "undo" | "redo" | "check" | "gcg"> = {
  show: (client, { study, place }) => viewAfter(client, study, (open) => open.visit(place)),
  edit: (client, { study, place, version, edit }) =>
    viewAfter(client, study, (open) => open.edit(place, version, edit)),
  undo: (client, { study }) => viewAfter(client, study, (open) => open.undo()),
  redo: (client, { study }) => viewAfter(client, study, (open) => open.redo()),

  async check(client, request): Promise<Reply<"check">> {
    const spot = await spotOf(client, request);
    const { study, course, place, engine } = spot;
    const text = request.placements ? textOfPlacements(spot, request.placements) : request.text;
    const typed = parseTypedLine(text ?? "", study.header.players);
    if (typed.kind !== "move") return { type: "check", placements: [], isOfRack: false };
    const { action, score } = (request.kind === "enter" ? readSheetMove : readTriedMove)(
      spot,
      typed,
    );
    const { position } = turnAt(course.steps[place.at]);
    const { rules: { tiles }, board, rack } = position;
    return {
      type: "check",
      move: formatAction(tiles, action),
      label: actionLabel(tiles, board, action),
      score,
      placements: action.kind === "play" ? placementsOf(tiles, board, action) : [],
      phonies: engine && phoniesIn(engine, position, action),
      isOfRack: typed.rack === undefined && !("count" in action) &&
        rackWithout(tilesUsed(action), rack).length === 0,
    };
  },

  async gcg(client, request): Promise<Reply<"gcg">> {
    const { study, course: { transcript, fault }, reading: { choice } } = await spotOf(
      client,
      request,
    );
    if (study.start) throw new InputError("A GCG starts from an empty board; copy this as CGP");
    if (fault) throw new InputError(`First correct the move that no longer fits: ${fault}`);
    // A guess is not written down as a fact.
    const lexicon = choice.source === "flag" ? lexiconNameOf(choice.lexicon) : study.header.lexicon;
    const header = { ...transcript.header, lexicon };
    return { type: "gcg", text: formatGcg({ ...transcript, header }) };
  },
};
