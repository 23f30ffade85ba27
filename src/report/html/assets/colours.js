// The colours of `svg/palette.rs`, which colour-blind readers can distinguish.

import { clamp } from "./squares.js";

export const PAPER = "#ffffff";
export const INK = "#1c2430";
export const MUTED = "#5b6675";
export const RULE = "#c9ced6";
export const WASH = "#eceef1";
export const RED = "#b8232f";
export const BACK = "#51607a";

/** A position has the first letter of each square's terrain. */
export const TERRAINS = [
  { name: "snow", colour: "#fbfcfe" },
  { name: "forest", colour: "#d3e6c3" },
  { name: "desert", colour: "#f9efd2" },
  { name: "water", colour: "#cbe1f2" },
];

const SERIES = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#e69f00",
  "#cc79a7",
  "#56b4e9",
  "#332288",
  "#882255",
  "#999933",
  "#117733",
  "#aa4499",
];

/**
 * A colour that is the seat's alone. After the series, hues advance by the golden angle and
 * lightness takes seven steps, so that seats with close numbers differ most.
 * @param {number} seat
 */
export function seatColour(seat) {
  const [hue, lightness] = [(seat * 137.508) / 30, 0.22 + 0.055 * ((2 * seat) % 7)];
  const channel = (/** @type {number} */ offset) => {
    const place = (offset + hue) % 12;
    const swing = clamp(Math.min(place - 3, 9 - place), -1, 1);
    const level = lightness - 0.8 * Math.min(lightness, 1 - lightness) * swing;
    return (256 + Math.round(255 * level)).toString(16).slice(1);
  };
  return SERIES[seat] ?? `#${[0, 8, 4].map(channel).join("")}`;
}

/** Black or white, whichever is easier to read on a colour. @param {string} colour `#rrggbb` */
export function inkOn(colour) {
  const linear = (/** @type {number} */ at) =>
    (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.28 ? INK : PAPER;
}
