import type { ScreenProps } from "../shell/routes";

export function Review({ catalogue }: ScreenProps) {
  return <p class="panel">Review: {catalogue.layouts.length} layouts</p>;
}
