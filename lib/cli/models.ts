import { anyText, oneOf } from "../base/options.ts";
import { type Model, openModel, PROVIDERS } from "../evaluation/model.ts";
import type { Engine } from "../movegen/engine.ts";
import { type FlagValues, optionalFlag, switchFlag } from "./flags.ts";
import { reporter } from "./messages.ts";

/** What `--model` takes for the model that comes with tilepipe. */
const SHIPPED = "shipped";

export const MODEL_FLAGS = {
  model: optionalFlag("PATH|shipped", "an ONNX position model", anyText),
  provider: optionalFlag(
    PROVIDERS.join("|"),
    "what runs the model (default: wasm if it can, else cpu)",
    oneOf(...PROVIDERS),
  ),
  anyLexicon: switchFlag("use a model that was trained on another lexicon"),
};

/** Nothing for the shipped model. */
export function modelPathOf(name?: string): string | undefined {
  return name === SHIPPED ? undefined : name;
}

export function modelOf(
  engine: Engine,
  { model, provider, anyLexicon }: FlagValues<typeof MODEL_FLAGS>,
): Promise<Model> {
  return openModel(engine, { path: modelPathOf(model), provider, anyLexicon, reporter });
}
