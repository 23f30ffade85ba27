// A design as the code in a link: its JSON, compressed by zlib, in URL-safe Base64. The checksum of
// zlib is what tells a damaged link from another design.
import { engine } from "../engine/client";
import type { Design } from "./types";

const PREFIX = "#design?";
/** It also bounds the memory, since zlib expands at most about a thousandfold. */
const MAX_CODE = 8000;

/** The limit of engine/src/design/stored.rs, in characters. */
export const MAX_NAME = 60;

export const linkTo = (code: string) => new URL(PREFIX + code, location.href).href;

/** The code in the page's address, or an empty text. */
export const codeInAddress = () =>
  location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : "";

/** The design in some JSON, once the engine has checked it. */
export const readDesign = (text: string) => engine.call<Design>("design", "readDesign", { text });

function checked(code: string): string {
  if (code.length <= MAX_CODE) return code;
  throw new Error(`it is above the limit of ${MAX_CODE.toLocaleString("en")} characters`);
}

async function transform(bytes: BlobPart, by: GenericTransformStream): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<BlobPart>(by).getReader();
  // `new Response(stream)` would be shorter, but Firefox logs an error if the stream fails.
  const parts = [];
  for (let part; (part = (await reader.read()).value);) parts.push(part);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export async function encode(design: Design): Promise<string> {
  const bytes = await transform(JSON.stringify(design), new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return checked(base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
}

export async function decode(code: string): Promise<Design> {
  const base64 = checked(code).replaceAll("-", "+").replaceAll("_", "/");
  let json;
  try {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    json = await transform(bytes, new DecompressionStream("deflate"));
  } catch (cause) {
    throw new Error("it was cut short or changed on its way", { cause });
  }
  return readDesign(new TextDecoder().decode(json));
}
