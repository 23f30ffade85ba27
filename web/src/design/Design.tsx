import type { ScreenProps } from "../shell/routes";

export function Design({ catalogue }: ScreenProps) {
  return <p class="panel">Design: {catalogue.layouts.length} layouts</p>;
}
