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
  const session =
    await (provider === "webgpu" ? openAnyOnWebGpu(path) : openOnnxRuntime(path, provider))
      .catch(refuse);
  return { ...session, run: (feeds, output) => session.run(feeds, output).catch(refuse) };
}

/**
 * jax-js is small and runs on any driver, but knows only some of ONNX. A graph that it cannot take
 * goes to onnxruntime's own WebGPU, which is a large download and asks more of the driver.
 */
async function openAnyOnWebGpu(path: string): Promise<Session> {
  let spare: Promise<Session> | undefined;
  const openSpare = (error: Error): Promise<Session> => {
    // Ours are about the file or the GPU, not the graph.
    if (error instanceof InputError) throw error;
    return spare ??= openOnnxRuntime(path, "webgpu").catch((second) => {
      const [ours, theirs] = [error, second].map(({ message }) => message.split("\n")[0]);
      throw new InputError(
        `jax-js cannot take its graph (${ours}), and onnxruntime cannot take over ` +
          `(${theirs.replace(/^.* was false\. /, "")})`,
      );
    });
  };
  const first = await openWebGpu(path).catch(openSpare);
  return {
    ports: first.ports,
    async run(feeds, output): Promise<Float32Array | undefined> {
      if (spare) return (await spare).run(feeds, output);
      return first.run(feeds, output)
        .catch(async (error) => (await openSpare(error)).run(feeds, output));
    },
  };
}
