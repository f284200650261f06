import { svg } from "../dom";
import type { Colour, Material } from "./themes";

const COLOURS: Record<Colour, [light: string, body: string, dark: string]> = {
  red: ["#ff9484", "#cf2f25", "#6e0f0c"],
  blue: ["#9cc8ff", "#2465d1", "#0c2a68"],
  green: ["#93e6ad", "#1c8c4a", "#08421f"],
  yellow: ["#fff6c2", "#f4c21f", "#9a6c00"],
  purple: ["#d9aefc", "#7d3bbd", "#361361"],
  orange: ["#ffd59a", "#f08a1c", "#8f4300"],
  white: ["#ffffff", "#f1ebdd", "#a59b86"],
  black: ["#7d7d84", "#2c2c31", "#0b0b0d"],
};

const MATERIALS: Record<Material, [light: string, dark: string]> = {
  maple: ["#ebc88f", "#c9975a"],
  walnut: ["#8a5733", "#59331b"],
  sand: ["#e8d6ae", "#cdb381"],
  slate: ["#5b666e", "#384148"],
  cloth: ["#d9c7a5", "#bba27a"],
  glass: ["#6fb4c9", "#1f4f68"],
  plastic: ["#2f6fdc", "#17449c"],
};

export const bodyColour = (colour: Colour): string => COLOURS[colour][1];
export const isPale = (colour: Colour): boolean => ["white", "yellow", "orange"].includes(colour);

function stops(colours: string[]): SVGStopElement[] {
  return colours.map((colour, index) =>
    svg("stop", { offset: index / (colours.length - 1), "stop-color": colour }),
  );
}

function grain(): SVGPatternElement {
  const streaks = Array.from({ length: 46 }, (_, index) => {
    const wobble = Math.sin(index * 12.9898);
    return svg("path", {
      d: `M0 ${0.1 + index * 0.127 + wobble * 0.04}q3 ${0.16 * Math.sin(index / 4)} 6 0t6 0`,
      fill: "none",
      stroke: "#3c1e05",
      "stroke-opacity": 0.04 + 0.06 * Math.abs(wobble),
      "stroke-width": 0.012 + 0.03 * Math.abs(Math.cos(index * 7.3)),
    });
  });
  return svg(
    "pattern",
    { id: "grain", width: 12, height: 6, patternUnits: "userSpaceOnUse" },
    ...streaks,
  );
}

/** The gradients and patterns that every board refers to by id. */
export function paints(): SVGSVGElement {
  const pieces = Object.entries(COLOURS).map(([id, colours]) =>
    svg("radialGradient", { id, cx: 0.36, cy: 0.3, r: 0.8 }, ...stops(colours)),
  );
  const boards = Object.entries(MATERIALS).map(([id, colours]) =>
    svg("linearGradient", { id, x2: 0.7, y2: 1 }, ...stops(colours)),
  );
  const hollow = svg(
    "linearGradient",
    { id: "hollow", x2: 0, y2: 1 },
    ...stops(["#000000a8", "#00000059", "#00000030"]),
  );
  const sheen = svg(
    "linearGradient",
    { id: "sheen", x2: 1, y2: 1 },
    ...stops(["#ffffff70", "#ffffff00", "#ffffff28", "#ffffff00", "#ffffff00"]),
  );
  return svg(
    "svg",
    { class: "paints", "aria-hidden": "true" },
    svg("defs", {}, ...pieces, ...boards, hollow, sheen, grain()),
  );
}
