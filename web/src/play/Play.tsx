import type { ScreenProps } from "../shell/routes";

export function Play({ catalogue }: ScreenProps) {
  return <p class="panel">Play: {catalogue.layouts.length} layouts</p>;
}
