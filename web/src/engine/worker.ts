// A worker's whole script. Its first message is the compiled engine, and each later one a request.

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): void;
  address(): number;
  call(): number;
}

let compiled: WebAssembly.Module;
let engine: Exports | undefined;

function reply(request: string): unknown {
  try {
    const wasm = (engine ??= new WebAssembly.Instance(compiled).exports as unknown as Exports);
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
