import { html, svg } from "../dom";
import type { Die } from "../types";
import { text } from "./surfaces";

/** A die of two faces is a pyramid whose top corner is marked or not. Others show a number. */
function die({ faces, shows }: Die): SVGSVGElement {
  const parts =
    faces === 2
      ? [
          svg("path", { class: "body", d: "M0-.5L.5.38H-.5Z" }),
          svg("path", { class: "edges", d: "M0 .09V-.5M0 .09L.5.38M0 .09L-.5.38" }),
          shows > 0 && svg("circle", { class: "pip", cy: 0.09, r: 0.13 }),
        ]
      : [
          svg("rect", { class: "body", x: -0.45, y: -0.45, width: 0.9, height: 0.9, rx: 0.15 }),
          text(String(shows), { x: 0, y: 0 }, "pip"),
        ];
  return svg("svg", { class: "die", viewBox: "-.55 -.55 1.1 1.1" }, ...parts);
}

export const total = (dice: Die[]): number => dice.reduce((sum, { shows }) => sum + shows, 0);

/** The dice as they fell, and their sum. */
export function diceTray(dice: Die[]): HTMLElement {
  return html(
    "span",
    { class: "dice", role: "img", "aria-label": `The dice show ${total(dice)}` },
    ...dice.map(die),
    html("strong", {}, String(total(dice))),
  );
}
