// The engine runs only in workers, so that thinking never freezes the page.

// bundle.js fills these in.
declare const WORKER_SCRIPT: string;
declare const ENGINE_GZIP_BASE64: string;

type Module = "setup" | "play" | "design" | "review" | "puzzles";
type Reply = { answer: unknown } | { error: string; field?: string | null };

/** What a request is rejected with when its engine is cancelled. */
export class Cancelled extends Error {}

/** Why the engine refused a request, in words for the user. */
export class Refusal extends Error {
  /** `field` is the key of the setting or the field that is at fault, if there is one. */
  constructor(
    message: string,
    readonly field?: string | null,
  ) {
    super(message);
  }

  static of(error: unknown): Refusal {
    return error instanceof Refusal ? error : new Refusal(messageOf(error));
  }

  /** The message, if it is about this field. */
  at(field: string): string | undefined {
    return field === this.field ? this.message : undefined;
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

async function compile(): Promise<WebAssembly.Module> {
  const packed = await fetch(`data:;base64,${ENGINE_GZIP_BASE64}`);
  const bytes = packed.body!.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile();
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** One worker, started by the first request. It answers requests in order. */
export class Engine {
  private worker?: Promise<Worker>;
  private waiting: { resolve(answer: unknown): void; reject(error: unknown): void }[] = [];

  /** Sends `{module: {request: fields}}`. It may be rejected with a `Refusal`. */
  call<Answer>(module: Module, request: string, fields: object = {}): Promise<Answer> {
    const text = JSON.stringify({ [module]: { [request]: fields } });
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      (this.worker ??= this.start()).then((worker) => worker.postMessage(text), reject);
    });
  }

  /** Ends the worker and rejects its requests with `Cancelled`. The next request starts another. */
  cancel(): void {
    this.stop(new Cancelled());
  }

  private stop(reason: Error): void {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = undefined;
    for (const request of this.waiting.splice(0)) request.reject(reason);
    this.waiting = [];
  }

  private async start(): Promise<Worker> {
    // A stopped worker keeps its own, emptied queue, so a late reply reaches nobody.
    const waiting = this.waiting;
    const module = await compiled;
    const worker = new Worker(script);
    worker.postMessage(module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("error" in data) waiting.shift()?.reject(new Refusal(data.error, data.field));
      else waiting.shift()?.resolve(data.answer);
    };
    worker.onerror = () => this.stop(new Error("the browser stopped the engine's worker"));
    return worker;
  }
}

/** For requests that are answered at once. Long work gets an `Engine` of its own, to cancel. */
export const engine = new Engine();
