import type { Catalogue, Setup } from "../engine/setup";

export type Route = "play" | "design" | "review" | "puzzles";

/** What one screen hands to another. */
export interface Handover {
  setup?: Setup;
}

export interface ScreenProps {
  catalogue: Catalogue;
  /** Empty unless the user came by `go`. */
  handed: Handover;
}

let pending: Handover = {};

/** Opens another screen. */
export function go(route: Route, handover: Handover = {}): void {
  pending = handover;
  location.hash = route;
}

/** The screen that the address names. Whatever follows `#design?` is that screen's own. */
export function currentRoute(): Route {
  return (/^#(design|review|puzzles)\b/.exec(location.hash)?.[1] as Route | undefined) ?? "play";
}

/** What `go` was given, once. */
export function takeHandover(): Handover {
  const handed = pending;
  pending = {};
  return handed;
}
