// Runs a graph with onnxruntime, on the CPU or through a vendor's own libraries.
import { InputError } from "../../base/errors.ts";
import { isFile } from "../../host/files.ts";
import { importPackage } from "../../host/packages.ts";
import { join } from "../../host/paths.ts";
import { denoCommand, missingLibraries, packageFolder, PLATFORM } from "../../host/platform.ts";
import type { Feed, Port, Session } from "./session.ts";

const PACKAGE = "onnxruntime-node@1.30.0";

const WINDOWS = ["win32/x64", "win32/arm64"];

/** Where the package has each provider, and how to say that. */
const HOMES = {
  cpu: [
    ["linux/x64", "linux/arm64", "darwin/arm64", ...WINDOWS],
    "Linux, Windows and Macs with Apple's chips",
  ],
  cuda: [["linux/x64"], "Linux on x86-64"],
  tensorrt: [["linux/x64"], "Linux on x86-64"],
  coreml: [["darwin/arm64"], "Macs with Apple's chips"],
  dml: [WINDOWS, "Windows"],
} satisfies Record<string, [string[], string]>;

export type RuntimeProvider = keyof typeof HOMES;

export const RUNTIME_PROVIDERS = Object.keys(HOMES) as RuntimeProvider[];

interface Runtime {
  env: { logLevel: string };
  Tensor: new (data: Feed["data"], dims: readonly number[]) => object;
  InferenceSession: {
    create(path: string, options: object): Promise<{
      inputMetadata: readonly Port[];
      run(feeds: object): Promise<Record<string, { data: Float32Array } | undefined>>;
    }>;
  };
}

/** Known before the package is downloaded. */
export function checkPlatform(provider: RuntimeProvider, platform: string = PLATFORM): void {
  const [platforms, words] = HOMES[provider];
  if (platforms.includes(platform)) return;
  throw new InputError(`onnxruntime has it only for ${words}; use the provider webgpu`);
}

/** NVIDIA's providers are too large for npm. The package's install script, which Deno skips, fetches them. */
export async function checkNvidiaLibraries(
  provider: "cuda" | "tensorrt",
  folder: string,
): Promise<void> {
  const libraries = [...new Set(["shared", "cuda", provider])].map((name) =>
    join(folder, "bin", "napi-v6", "linux", "x64", `libonnxruntime_providers_${name}.so`)
  );
  if (!(await Promise.all(libraries.map(isFile))).every(Boolean)) {
    const script = `npm:${PACKAGE}/script/install.js`;
    const command = denoCommand("run", "-A", "--no-config", script, "--onnxruntime-node-install");
    throw new InputError(`its libraries are not installed; install them with: ${command}`);
  }
  const missing = [...new Set(libraries.flatMap((path) => missingLibraries(path, /^lib(cu|nv)/)))];
  if (missing.length === 0) return;
  throw new InputError(
    `it needs NVIDIA's ${missing.join(", ")}; install them or add their folder to ` +
      "LD_LIBRARY_PATH, or use the provider webgpu",
  );
}

export async function openOnnxRuntime(
  path: string,
  provider: RuntimeProvider | "webgpu",
): Promise<Session> {
  checkPlatform(provider === "webgpu" ? "cpu" : provider);
  const { default: runtime } = await importPackage<{ default: Runtime }>(PACKAGE, "onnxruntime");
  // Its own log would repeat, in colour, the error that it throws.
  runtime.env.logLevel = "fatal";
  const session = await runtime.InferenceSession.create(path, {
    // What TensorRT cannot run should stay on the card.
    executionProviders: provider === "tensorrt" ? [provider, "cuda"] : [provider],
    intraOpNumThreads: 1,
    logSeverityLevel: 4,
    ...provider === "dml" && { enableMemPattern: false },
  }).catch(async (error) => {
    if (provider === "cuda" || provider === "tensorrt") {
      await checkNvidiaLibraries(provider, packageFolder(PACKAGE));
    }
    throw error;
  });
  return {
    ports: session.inputMetadata,
    async run(feeds, output): Promise<Float32Array | undefined> {
      const tensors = Object.entries(feeds)
        .map(([name, { data, dims }]) => [name, new runtime.Tensor(data.slice(), dims)]);
      return (await session.run(Object.fromEntries(tensors)))[output]?.data;
    },
  };
}
