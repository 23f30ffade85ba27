import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { engine, messageOf } from "../engine/client";

const LIMIT_MIB = 8;

interface Props {
  children: ComponentChildren;
  /** What it throws is reported, with the file's name. */
  onOpen(text: string, name: string): void | Promise<void>;
  onProblem(message: string): void;
}

/** A button that reads a text file of the user's. */
export function OpenFile({ children, onOpen, onProblem }: Props) {
  const input = useRef<HTMLInputElement>(null);

  async function read(file: File) {
    try {
      if (file.size > LIMIT_MIB << 20) throw new Error(`the app opens up to ${LIMIT_MIB} MiB`);
      const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
      await onOpen(await engine.call<string>("setup", "decode", { bytes }), file.name);
    } catch (error) {
      onProblem(`${file.name}: ${messageOf(error)}`);
    }
  }

  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void read(file);
          // Otherwise the same file could not be chosen twice.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Downloads a text as a file. */
export function saveFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
