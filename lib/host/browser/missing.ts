// What the engine uses and some browsers lack: Safari, or any on a page without HTTPS or isolation.

function supply(owner: object, name: string, make: () => unknown): void {
  if (!(name in owner)) Object.assign(owner, { [name]: make() });
}

// The bundler's `using` looks for these.
for (const name of ["dispose", "asyncDispose"]) {
  supply(Symbol, name, () => Symbol.for(`Symbol.${name}`));
}

supply(globalThis, "DisposableStack", () =>
  class {
    readonly #used: Disposable[] = [];
    use<Value extends Disposable>(value: Value): Value {
      this.#used.unshift(value);
      return value;
    }
    dispose(): void {
      for (const value of this.#used.splice(0)) value[Symbol.dispose]();
    }
  });

// Shared memory can still be made. It only cannot be sent to another thread.
supply(
  globalThis,
  "SharedArrayBuffer",
  () => new WebAssembly.Memory({ initial: 0, maximum: 0, shared: true }).buffer.constructor,
);

supply(crypto, "randomUUID", () => () => crypto.getRandomValues(new Uint32Array(4)).join("-"));

supply(
  Uint8Array,
  "fromBase64",
  () => (text: string) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)),
);
