// Taking the game, the position or a picture of it away.
import { download } from "../../../page/download.ts";
import { drawnOn } from "./drawn.ts";
import { pictureOf } from "./picture.ts";
import type { Workspace } from "./workspace.ts";

function save({ view: { names }, say }: Workspace, ending: string, content: Blob): void {
  const name = names.join("-").replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 80) + ending;
  download(name, content);
  say(`Saved as ${name}`);
}

/** The line on show, from the first move. */
export async function saveGcg(space: Workspace): Promise<void> {
  const { study, place } = space.view;
  const { text } = await space.connection.ask("gcg", { study, place });
  save(space, place.line === 0 ? ".gcg" : "-variation.gcg", new Blob([text]));
}

export async function savePicture(space: Workspace): Promise<void> {
  const { turn } = space.view.step;
  const picture = await pictureOf(space.view, drawnOn(space).placements);
  save(space, `${turn ? `-turn-${turn}` : ""}.png`, picture);
}

/** A browser gives the clipboard only to a secure page, so elsewhere the text is shown to copy. */
export async function copyCgp(
  { view: { step: { cgp } }, say, setDialog }: Workspace,
): Promise<void> {
  try {
    await navigator.clipboard.writeText(cgp!);
    say("The position is copied as CGP");
  } catch {
    setDialog("details");
  }
}
