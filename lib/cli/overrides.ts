import type { Overrides } from "../game/setting.ts";
import { openLayout } from "../rules/layout.ts";
import type { EndScoring } from "../rules/rules.ts";
import { openTileSet } from "../rules/tile_sets.ts";
import type { FlagValues, RULES_FLAGS } from "./flags.ts";

/** The rules that the user chose, with any files opened. */
export async function overridesOf(
  flags: Partial<FlagValues<typeof RULES_FLAGS>> & { endScoring?: EndScoring },
): Promise<Overrides> {
  return {
    lexicon: flags.lexicon,
    defaultLexicon: flags.defaultLexicon || undefined,
    tiles: flags.tiles === undefined ? undefined : await openTileSet(flags.tiles),
    layout: flags.board === undefined ? undefined : await openLayout(flags.board),
    variant: flags.variant,
    endScoring: flags.endScoring,
  };
}
