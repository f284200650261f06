// A room's links. What they hold is in the fragment, which browsers do not send to the server.

import { button, fold, form, html, labelled, link } from "../dom";
import { go } from "../navigation";

export interface Address {
  invitation: string;
  /** Only in a player's own link. */
  seed?: string;
}

/** Finds the address in a link, whatever a chat program has put after it. */
export function addressIn(text: string): Address | undefined {
  const found = /#\/online\/([0-9a-f]{96})\b(?:\/([0-9a-f]{64})\b)?/.exec(text.toLowerCase());
  return found ? { invitation: found[1], seed: found[2] } : undefined;
}

export const hashOf = ({ invitation, seed }: Address): string =>
  `#/online/${invitation}${seed ? `/${seed}` : ""}`;

async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`.
    return document.execCommand("copy");
  }
}

/** Over plain HTTP, and on most desktops, the browser has no sheet to share with. */
function shareControl(url: string): HTMLElement {
  const title = "A game of Chinese checkers";
  if (!("share" in navigator)) {
    const query = `subject=${encodeURIComponent(title)}&body=${encodeURIComponent(url)}`;
    return link("Share by email", `mailto:?${query}`);
  }
  // It is rejected when the player closes the sheet, which needs no answer.
  return button("Share", () => void navigator.share({ title, url }).catch(() => {}));
}

function linkBox(label: string, address: Address): HTMLElement {
  const url = new URL(hashOf(address), location.href).href;
  const field = html("input", { readonly: true, value: url, "aria-label": label });
  const outcome = html("small", { role: "status" });
  const copyButton = button("Copy", async () => {
    const isCopied = await copy(field);
    outcome.textContent = isCopied ? "Copied." : "The link is selected: copy it from there.";
  });
  field.onfocus = () => field.select();
  const buttons = html("div", { class: "row" }, copyButton, !address.seed && shareControl(url));
  return html("div", { class: "stack" }, field, buttons, outcome);
}

export const invitationBox = (invitation: string): HTMLElement =>
  linkBox("Link to this game", { invitation });

/** Opens a pasted link here, whichever address it was made at. */
export function pasteForm(label: string): HTMLElement {
  const field = html("input", { required: true, autocapitalize: "off" });
  const open = (): void => {
    const address = addressIn(field.value);
    if (!address) throw new Error("That is not a whole link to a game. Copy it again.");
    go(hashOf(address));
  };
  return form(open, labelled(label, field), html("button", {}, "Open"));
}

/** Takes the player, with their seat, to this page at another address. */
export function moveForm(address: Required<Address>): HTMLElement {
  const field = html("input", {
    required: true,
    placeholder: "192.168.1.5",
    autocapitalize: "off",
  });
  const move = (): void => {
    const url = new URL(hashOf(address), location.href);
    const host = field.value.trim().replace(/^https?:\/\//i, "");
    if (!URL.canParse(`http://${host}`)) throw new Error(`“${host}” is not an address.`);
    url.host = new URL(`http://${host}`).host;
    location.assign(url);
  };
  return form(move, labelled("Address", field), html("button", {}, "Go there with my seat"));
}

/** A browser keeps a seat for one address only, so a player needs a way to carry it. */
export function ownLinkFold(address: Required<Address>): HTMLElement {
  return fold(
    "Your seat, on another device or address",
    html(
      "p",
      {},
      "This browser knows your seat only at this address. Your own link opens it anywhere. Keep it to yourself: whoever has it can play as you.",
    ),
    linkBox("Your own link", address),
  );
}

export function reclaimFold(): HTMLDetailsElement {
  return fold(
    "Are you the host, or already a player?",
    html(
      "p",
      {},
      "Your seat is kept in the browser, and at the address, where you first opened this game. Play on there, or copy the link under “Your seat” there and paste it here.",
    ),
    pasteForm("Your own link"),
  );
}
