type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, so nothing that a player types is ever parsed as markup. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, action: () => void, kind?: string): HTMLButtonElement {
  const element = html("button", { type: "button", class: kind }, label);
  element.onclick = () => attempt(action);
  return element;
}

/** A link that looks like a button. */
export const link = (label: string, href: string, kind = ""): HTMLAnchorElement =>
  html("a", { class: `button ${kind}`, href }, label);

export const fold = (title: string, ...children: Child[]): HTMLDetailsElement =>
  html("details", { class: "card" }, html("summary", {}, title), ...children);

/** A screen that has only a message, and what can be done about it. */
export const panel = (message: string, ...offers: Child[]): HTMLElement =>
  html("div", { class: "card narrow" }, html("p", {}, message), ...offers);

export function select(
  label: string,
  values: string[],
  chosen: string,
  change: (value: string) => void = () => {},
): HTMLSelectElement {
  const options = values.map((value) =>
    html("option", { value, selected: value === chosen }, capital(value)),
  );
  const element = html("select", { "aria-label": label }, ...options);
  element.onchange = () => change(element.value);
  return element;
}

export function labelled(label: string, control: Element): HTMLLabelElement {
  return html("label", {}, html("span", {}, label), control);
}

export function form(submit: () => void, ...children: Child[]): HTMLFormElement {
  const element = html("form", {}, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(submit);
  };
  return element;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

export const messageOf = (problem: unknown): string =>
  problem instanceof Error ? problem.message : String(problem);

/** Shows a problem over the page, wherever it is scrolled to. An empty one clears it. */
export function notify(problem: unknown): void {
  const notice = document.getElementById("notice");
  const message = messageOf(problem);
  // Every button clears the notice, so this one needs to do nothing more.
  if (notice) fill(notice, message, message && button("Close", () => {}));
}

/** Runs what the player asked for, and says so if it fails. */
export function attempt(action: () => void): void {
  try {
    notify("");
    action();
  } catch (problem) {
    notify(problem);
  }
}

export const prefersStillness = (): boolean =>
  matchMedia("(prefers-reduced-motion: reduce)").matches;
