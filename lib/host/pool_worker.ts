import { takeOrders } from "./thread_end.ts";

takeOrders(self as unknown as MessagePort);
