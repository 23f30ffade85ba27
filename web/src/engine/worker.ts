// A worker's whole script. Its first message is the compiled engine, and each later one a request.

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): void;
  address(): number;
  call(): number;
}

/**
 * The engine calls this during long work. WebKit notices that a worker has been terminated only in
 * a loop of JavaScript, and only if it cannot optimise the loop away.
 */
function checkIn(): void {
  for (let turn = 0; turn < 8; turn++) performance.now();
}

let compiled: WebAssembly.Module;
let engine: Exports | undefined;

function reply(request: string): unknown {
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
