// Small pieces of markup that several panels use.

import { html, type Child } from "../dom";
import { inColour } from "./words";

export const paragraph = (text: string): HTMLElement => html("p", {}, ...inColour(text));

/** A table's heading or cell. Text has its pips coloured. */
type Cell = string | HTMLElement;

function cell(tag: "th" | "td", content: Cell, scope?: string): HTMLElement {
  const children: Child[] = typeof content === "string" ? inColour(content) : [content];
  return html(tag, { scope }, ...children);
}

export const row = (cells: Cell[]): HTMLElement =>
  html("tr", {}, ...cells.map((content) => cell("td", content)));

export const headedRow = (heading: Cell, cells: Cell[], kind?: string): HTMLElement =>
  html("tr", { class: kind }, cell("th", heading, "row"), ...cells.map((one) => cell("td", one)));

export function figures(label: string, headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = html("tr", {}, ...headings.map((heading) => cell("th", heading, "col")));
  return html(
    "table",
    { class: "figures", "aria-label": label },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
}

/** A list to choose from, whose `options` are labels by value. */
export function choice(options: Record<string, string>, chosen: string): HTMLSelectElement {
  const option = ([value, label]: string[]): HTMLElement =>
    html("option", { value, selected: value === chosen }, label);
  return html("select", {}, ...Object.entries(options).map(option));
}
