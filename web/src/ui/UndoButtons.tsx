/** A step that is missing disables its button. */
export function UndoButtons({ undo, redo }: { undo?(): void; redo?(): void }) {
  return (
    <>
      <button type="button" data-repeats disabled={!undo} onClick={undo}>
        Undo
      </button>
      <button type="button" data-repeats disabled={!redo} onClick={redo}>
        Redo
      </button>
    </>
  );
}
