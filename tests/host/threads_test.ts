import { sleep } from "../../lib/host/event_loop.ts";
import { borrow } from "../../lib/host/loans.ts";
import { borrowRationed, isRationShort } from "../../lib/host/rations.ts";
import { Pool } from "../../lib/host/pool.ts";
import { createSharedMemory } from "../../lib/host/shared_memory.ts";
import { Threads } from "../../lib/host/threads.ts";
import { assert } from "../support/libraries.ts";

const moduleOf = (code: string) => new URL(`data:text/javascript,${encodeURIComponent(code)}`);

/** A job blocks its thread until its gate, a shared number, is opened. */
const GATED = moduleOf(`export const startWorker = () => ({ gate, name }) => {
  if (gate) Atomics.wait(gate, 0, 0, 60_000);
  return name;
};`);
const newGate = () => new Int32Array(new SharedArrayBuffer(4));
const openGate = (gate) => (Atomics.store(gate, 0, 1), Atomics.notify(gate, 0));

Deno.test("a block that is given back is lent again, zeroed, and only to one borrower", () => {
  const memory = createSharedMemory();
  const first = borrow(memory, 1000);
  new Uint8Array(memory.buffer, first.address, 1000).fill(7);
  first[Symbol.dispose]();
  first[Symbol.dispose]();
  assert.notEqual(borrow(memory, 2000).address, first.address);
  const [again, other] = [borrow(memory, 1000), borrow(memory, 1000)];
  assert.deepEqual([again.address === first.address, other.address === first.address], [
    true,
    false,
  ]);
  assert.ok(new Uint8Array(memory.buffer, again.address, 1000).every((byte) => byte === 0));
});

Deno.test("a rationed loan waits until another comes back", async () => {
  const [memory, bytes] = [createSharedMemory(), 700 * 2 ** 20];
  const first = await borrowRationed(memory, bytes);
  assert.ok(isRationShort(memory));
  const second = borrowRationed(memory, bytes / 7);
  assert.equal(await Promise.race([second, sleep(20).then(() => "waiting")]), "waiting");
  first[Symbol.dispose]();
  await second;
  assert.ok(!isRationShort(memory));
});

Deno.test("what a pool's workers borrowed comes back when it closes", async () => {
  const loans = import.meta.resolve("../../lib/host/loans.ts");
  const module = moduleOf(`import { borrow } from "${loans}";
    export const startWorker = (memory) => () => borrow(memory, 4096).address;`);
  const memory = createSharedMemory();
  using threads = new Threads(1, { background: true });
  const addresses = new Set();
  for (let round = 0; round < 5; round++) {
    using pool = new Pool(module, memory, threads);
    addresses.add(await pool.run({}));
  }
  assert.equal(addresses.size, 1);
});

Deno.test("with a spare thread, a client never waits behind another's long job", async () => {
  using threads = new Threads(1, { spare: 1 });
  using pool = new Pool(GATED, undefined, threads);
  const [gate, slow, order] = [newGate(), {}, []];
  const long = ["first", "second"].map(async (name) =>
    order.push(await pool.run({ gate, name }, slow))
  );
  order.push(await pool.run({ name: "quick" }, {}));
  openGate(gate);
  await Promise.all(long);
  assert.deepEqual(order, ["quick", "first", "second"]);
});

Deno.test("clients take turns at a thread", async () => {
  using pool = new Pool(GATED, undefined, 1);
  const [a, b, order] = [{}, {}, []];
  await Promise.all(
    [..."aaabbb"].map(async (name) => order.push(await pool.run({ name }, name === "a" ? a : b))),
  );
  assert.equal(order.join(""), "ababab");
});

Deno.test("renewed threads finish their jobs, and later jobs go to new ones", async () => {
  const counting = moduleOf(`let jobs = 0;
    export const startWorker = () => (gate) => (gate && Atomics.wait(gate, 0, 0, 60_000), ++jobs);`);
  using threads = new Threads(1, { background: true });
  using pool = new Pool(counting, undefined, threads);
  assert.equal(await pool.run(undefined), 1);
  const gate = newGate();
  const [underWay, waiting] = [pool.run(gate), pool.run(undefined)];
  threads.renew();
  openGate(gate);
  assert.deepEqual([await underWay, await waiting, await pool.run(undefined)], [2, 1, 2]);
  threads.renew();
  assert.equal(await pool.run(undefined), 1);
});
