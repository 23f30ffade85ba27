// A worker's whole script. Its first message is the compiled engine, and each later one a request.

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): void;
  address(): number;
  call(): number;
}

/** In milliseconds: how long the worker stays in JavaScript, and how long it works in between. */
const [STAY_MS, WORK_MS] = [2, 300];
let due = 0;

/**
 * The engine calls this during long work. WebKit ends a terminated worker only if it catches it running
 * JavaScript, for which a brief call is not enough.
 */
function checkIn(): void {
  const start = performance.now();
  if (start < due) return;
  due = start + WORK_MS;
  while (performance.now() < start + STAY_MS);
}

let compiled: WebAssembly.Module;
let engine: Exports | undefined;

function reply(request: string): unknown {
  due = performance.now() + WORK_MS;
  try {
    const imports = { worker: { check_in: checkIn } };
    engine ??= new WebAssembly.Instance(compiled, imports).exports as unknown as Exports;
    const wasm = engine;
    const buffer = (length: number) => {
      const address = wasm.address() >>> 0;
      return new Uint8Array(wasm.memory.buffer, address, length);
    };
    const bytes = new TextEncoder().encode(request);
    wasm.reserve(bytes.length);
    buffer(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(buffer(wasm.call())));
  } catch (error) {
    // After a trap the engine's memory cannot be trusted, so the next request gets a new one.
    engine = undefined;
    return { error: `the engine stopped, perhaps for lack of memory (${String(error)})` };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") postMessage(reply(data));
  else compiled = data;
};

export {};
