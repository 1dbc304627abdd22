// The entry of the engine's bundle, which every worker of a tab runs.
import "../../../host/browser/missing.ts";
import { awaitOrderPort, THREAD_NAME } from "../../../host/browser/workers.ts";
import { takeOrders } from "../../../host/thread_end.ts";

if (self.name === THREAD_NAME) awaitOrderPort().then(takeOrders);
else import("./tab.ts");
