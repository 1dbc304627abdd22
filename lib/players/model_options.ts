// The options that name a model, for every player that can use one.
import { UsageError } from "../base/errors.ts";
import { oneOf, type Parser } from "../base/options.ts";
import { type Model, openModel, PROVIDERS } from "../evaluation/model.ts";
import { onOrOff, type Options, type PlayerContext } from "./player.ts";

const [SHIPPED, NONE] = ["shipped", "none"];

const modelName: Parser<string> = (text) => {
  if (text === "") throw new UsageError(`Expected a path, ${SHIPPED} or ${NONE}`);
  return [SHIPPED, NONE].find((name) => name === text.toLowerCase()) ?? text;
};

export const MODEL_OPTIONS = {
  model: modelName,
  provider: oneOf(...PROVIDERS),
  "any-lexicon": onOrOff,
};

/** Nothing for `model=none`. */
export async function modelOf(
  { model = SHIPPED, provider, "any-lexicon": anyLexicon }: Options<typeof MODEL_OPTIONS>,
  { engine, reporter }: PlayerContext,
): Promise<Model | undefined> {
  if (model === NONE) return undefined;
  const path = model === SHIPPED ? undefined : model;
  return await openModel(engine, { path, provider, anyLexicon, reporter });
}
