// What can run a model. `wasm` is our own forward pass, for our own perceptrons; the others take
// any ONNX graph.
import { InputError, quote } from "../../base/errors.ts";
import { openOnnxRuntime, RUNTIME_PROVIDERS } from "./onnxruntime.ts";
import type { Session } from "./session.ts";
import { openWebGpu } from "./webgpu.ts";

export const PROVIDERS = ["wasm", "webgpu", ...RUNTIME_PROVIDERS] as const;

export type Provider = typeof PROVIDERS[number];

/** Whatever goes wrong, now or in a run, is one line that names the file and the provider. */
export async function openSession(
  path: string,
  provider: Exclude<Provider, "wasm">,
): Promise<Session> {
  const refuse = (error: Error): never => {
    const [reason] = error.message.split("\n");
    throw new InputError(`Cannot run ${quote(path)} with the provider ${provider}: ${reason}`);
  };
  const session = await (provider === "webgpu" ? openWebGpu(path) : openOnnxRuntime(path, provider))
    .catch(refuse);
  return { ...session, run: (feeds, output) => session.run(feeds, output).catch(refuse) };
}
