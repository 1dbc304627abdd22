// The entry of the engine's bundle, which every worker of a tab runs.
import "../../../host/browser/missing.ts";
import { THREAD_NAME } from "../../../host/browser/relay.ts";
// It must hear of its threads before the rest listens.
import "../../../host/browser/thread.ts";

if (self.name === THREAD_NAME) import("../../../host/pool_worker.ts");
else import("./tab.ts");
