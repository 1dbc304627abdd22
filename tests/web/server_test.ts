import { guard } from "../../lib/web/guard.ts";
import { Hono } from "../../lib/web/hono.ts";
import { accessOf, listen } from "../../lib/web/server.ts";
import { assert } from "../support/libraries.ts";

const routes = new Hono().get("/", (context) => context.text("hello"));

/** Calls the guard as a function: nothing is sent anywhere. */
function ask(access, headers, path = "/") {
  return new Hono().use(guard(access)).route("/", routes).request(path, { headers });
}

Deno.test("on loopback, only loopback names pass as Host", async () => {
  for (
    const [host, status] of [
      ["127.0.0.1:80", 200],
      ["LOCALHOST:9000", 200],
      ["[::1]:9000", 200],
      ["other.test", 403],
      ["127.0.0.1.other.test", 403],
      ["192.0.2.1", 403],
      ["", 403],
    ]
  ) assert.equal((await ask({ host: "127.0.0.1" }, { host })).status, status, host);
});

Deno.test("an Origin must be the server's own", async () => {
  for (
    const [origin, status] of [
      ["http://localhost:9000", 200],
      ["http://localhost:9001", 403],
      ["http://other.test", 403],
      ["null", 403],
    ]
  ) {
    const response = await ask({ host: "127.0.0.1" }, { host: "localhost:9000", origin });
    assert.equal(response.status, status, origin);
  }
});

Deno.test("beyond loopback there is always a token, in the address, a cookie or a header", async () => {
  assert.deepEqual(accessOf({}), { host: "127.0.0.1", token: undefined });
  const access = accessOf({ host: "0.0.0.0" });
  const host = "192.0.2.1:9000";
  assert.equal((await ask(access, { host })).status, 401);
  assert.equal((await ask(access, { host }, "/?token=wrong")).status, 401);
  const first = await ask(access, { host }, `/?token=${access.token}`);
  assert.equal(first.status, 200);
  const cookie = first.headers.get("set-cookie").split(";")[0];
  assert.equal((await ask(access, { host, cookie })).status, 200);
  assert.equal((await ask(access, { host, authorization: `Bearer ${access.token}` })).status, 200);
  assert.equal((await ask(access, { host: "other.test:9000", cookie })).status, 403);
});

Deno.test("the token admits any name for the machine, and no strange name passes without it", async () => {
  const access = accessOf({ host: "0.0.0.0" });
  const host = "box.lab.test:9000";
  const first = await ask(access, { host }, `/?token=${access.token}`);
  const cookie = first.headers.get("set-cookie").split(";")[0];
  const statusOf = async (headers, path) => (await ask(access, { host, ...headers }, path)).status;
  assert.equal(first.status, 200);
  assert.equal(await statusOf({ cookie, origin: `http://${host}` }), 200);
  assert.equal(await statusOf({ authorization: `Bearer ${access.token}` }), 200);
  assert.equal(await statusOf({ cookie, origin: "http://other.test" }), 403);
  assert.equal(await statusOf({}), 403);
  assert.equal(await statusOf({}, "/?token=wrong"), 403);
});

Deno.test("a busy port is a clear error, and its holder lives on", async () => {
  await using holder = listen(routes, { port: 0 });
  const { hostname, port } = new URL(holder.url);
  assert.equal(hostname, "127.0.0.1");
  assert.throws(() => listen(routes, { port: Number(port) }), {
    name: "InputError",
    message: new RegExp(`^Port ${port} is in use`),
  });
  assert.equal(await (await fetch(holder.url)).text(), "hello");
});
