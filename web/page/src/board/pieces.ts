import { svg } from "../dom";
import type { Point } from "../types";
import { isPale } from "./paints";
import type { Emblem, Theme } from "./themes";

const EMBLEMS: Record<Emblem | "crown", string> = {
  dot: "M-2.4 0a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0",
  ring: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M-4.4 0a4.4 4.4 0 1 1 8.8 0a4.4 4.4 0 1 1-8.8 0",
  triangle: "M0-4.4L4 2.8H-4Z",
  square: "M-3-3h6v6h-6Z",
  diamond: "M0-4.6L3.6 0 0 4.6-3.6 0Z",
  cross: "M-1.2-4h2.4v2.8H4v2.4H1.2V4h-2.4V1.2H-4v-2.4h2.8Z",
  star: "M0-5L1.3-1.6 4.8-1.5 2 .7 2.9 4 0 2.1-2.9 4-2 .7-4.8-1.5-1.3-1.6Z",
  horns:
    "M0 6.5L-2.6 1-2.6-.6-6-.2-2.6-2.2Q-3-5-5.6-6.2Q-1.6-6-.8-2.4H.8Q1.6-6 5.6-6.2Q3-5 2.6-2.2L6-.2 2.6-.6 2.6 1Z",
  stripes:
    "M-1-9H1L0-3ZM-5-7.6L-3.2-8.6-2.2-4ZM5-7.6L3.2-8.6 2.2-4ZM-9.4 0L-5 2-9 2.4ZM9.4 0L5 2 9 2.4ZM-8.2 4.4L-4.4 4-7 6.2ZM8.2 4.4L4.4 4 7 6.2ZM-5.6-2.2L-1.8-.6-4.2.4ZM5.6-2.2L1.8-.6 4.2.4ZM-2 3H2L0 5.8Z",
  crown: "M-5.5 4.5L-6.5-3.5-3-.5 0-6 3-.5 6.5-3.5 5.5 4.5Z",
};
const TILE = "M0-10.5L6.8-7.5 8.8 10H-8.8L-6.8-7.5Z";

export const translate = ({ x, y }: Point): string => `translate(${x.toFixed(3)} ${y.toFixed(3)})`;

/** A piece, centred on the origin. */
export function piece(theme: Theme, seat: number, radius: number, isKing = false): SVGGElement {
  const [colour, emblem] = theme.pieces[seat % theme.pieces.length];
  const shape = (attributes: Record<string, string>): SVGElement =>
    theme.hasTiles
      ? svg("path", { d: TILE, ...attributes })
      : svg("circle", { r: 10, ...attributes });
  const facing = theme.hasTiles ? 180 * seat : 0;
  return svg(
    "g",
    { transform: `scale(${(radius / 10) * (isKing ? 1.12 : 1)})` },
    shape({ fill: "#0005", transform: `translate(.7 1.4) rotate(${facing})` }),
    shape({
      fill: `url(#${isKing ? "yellow" : colour})`,
      stroke: "#0006",
      "stroke-width": ".4",
      transform: `rotate(${facing})`,
    }),
    svg("path", {
      d: EMBLEMS[isKing ? "crown" : emblem],
      fill: isPale(colour) ? "#2a1a08c0" : "#fffc",
    }),
  );
}

export function pieceIcon(theme: Theme, seat: number): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": "true" },
    piece(theme, seat, 1),
  );
}

/** Seeds heaped in a pit, in a sunflower's spiral. */
export function seeds(count: number): SVGGElement {
  const shown = Math.min(count, 28);
  const spacing = Math.min(0.085, 0.29 / Math.sqrt(shown));
  const seed = (index: number): SVGElement => {
    const distance = shown === 1 ? 0 : spacing * Math.sqrt(index + 0.6);
    return svg("ellipse", {
      class: "seed",
      cx: distance,
      rx: 0.066,
      ry: 0.078,
      transform: `rotate(${index * 137.5})`,
    });
  };
  return svg("g", {}, ...Array.from({ length: shown }, (_, index) => seed(index)));
}
