// A review as one page that needs no script and nothing from the network.
import type { ReviewSummary } from "../../analysis/review/archive.ts";
import { readText } from "../../host/files.ts";
import { fileURLToPath } from "../../host/paths.ts";
import { gameSection, type ReviewedGame } from "./game.ts";
import { counted, markup, raw } from "./markup.ts";
import { careerSection, everyoneSections, indexSection, leftOutSection } from "./overview.ts";

export interface Report {
  readonly summary: ReviewSummary;
  readonly games: readonly ReviewedGame[];
  /** For each file or game that was not reviewed, its place and the reason. */
  readonly leftOut: readonly string[];
}

const STYLESHEETS = ["../page/base.css", "./report.css"];

const ESTIMATES = "Figures are estimates unless marked exact: they come from simulation, or from " +
  "a search that ran out of time. ± is one standard error. A mistake that says “perhaps”, or has a " +
  "hollow dot, is within the error of the search. A turn's chance of winning and " +
  "bold total are its player's. Open a turn for its boards and candidates.";

/** In pieces, since a large folder's report is longer than a string can be. */
export async function* reportPage({ summary, games, leftOut }: Report): AsyncGenerator<string> {
  const styles = await Promise.all(
    STYLESHEETS.map((path) => readText(fileURLToPath(new URL(path, import.meta.url)), Infinity)),
  );
  const hasIndex = games.length > 1;
  const standIns = games.filter(({ choice }) => choice.isStandIn).length;
  const warning = hasIndex && standIns > 0 &&
    markup`<p class="warning">The free word list stands in for the lexicon of ${
      counted(standIns, "game")
    }, where verdicts may be wrong.</p>`;
  yield `${markup`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Game review</title><style>${raw(styles.join("\n"))}</style>
<main><h1 class="brand">Game review</h1><p class="muted">${ESTIMATES}</p>${warning}
${leftOutSection(leftOut)}${careerSection(summary, games)}${hasIndex && indexSection(games)}
${hasIndex && !summary.player && everyoneSections(summary, games)}`}`;
  for (const [index, game] of games.entries()) yield `${gameSection(game, index, hasIndex)}`;
  yield "</main></html>\n";
}
