import "../../../src/report/html/assets/board.css";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  Board,
  type BoardOptions,
  type Mark,
  type Position,
} from "../../../src/report/html/assets/board.js";

export type { Board, Mark, Position };

interface Props extends BoardOptions {
  position: Position;
  marks?: Mark[];
  /** Is given the board, to zoom or focus it. */
  handle?: RefObject<Board | null>;
}

/** The board that the app shares with the replay page. */
export function BoardView({ position, marks, handle, ...options }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const own = useRef<Board | null>(null);
  const board = handle ?? own;

  useLayoutEffect(() => {
    const made = (board.current = new Board(host.current!, options));
    return () => made.destroy();
  }, []);
  useLayoutEffect(() => {
    board.current!.options = options;
  });
  useLayoutEffect(() => board.current!.show(position, marks), [position, marks]);

  return <div ref={host} />;
}
