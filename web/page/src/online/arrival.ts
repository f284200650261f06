// From the link that a player followed to the screen that they get.

import { button, link, messageOf, panel } from "../dom";
import { go } from "../navigation";
import type { Game, Screen } from "../types";
import { addressIn, hashOf, pasteForm } from "./links";
import { createRoom } from "./room";
import { OnlineGame } from "./screen";
import { readRoom, summaryOf, writeRoom } from "./shelf";

const waysOut = (): HTMLElement[] => [
  link("Host a new game", "#/online"),
  link("Other games", "#/"),
];

const brokenLink = (): HTMLElement =>
  panel(
    "This link has been cut short or changed on its way to you. Ask the sender to press Copy and send it again, then open it or paste it here.",
    pasteForm("Link"),
    ...waysOut(),
  );

function takeSeat(invitation: string, seed: string): void {
  writeRoom(invitation, { seed, log: readRoom(invitation)?.log ?? [] });
}

function seatChoice(invitation: string, seed: string): HTMLElement {
  const enter = (): void => go(hashOf({ invitation }));
  const swap = (): void => {
    takeSeat(invitation, seed);
    enter();
  };
  return panel(
    "This link opens one player’s seat, but this browser already has another in the same game. It can keep only one.",
    button("Keep the seat that is here", enter, "primary"),
    button("Give it up, and take the link’s", swap),
  );
}

export function onlineGame(game: Game, levels: string[], hash: string): Screen {
  const title = `${game.name} online`;
  const address = hash === "#/online" ? { invitation: createRoom() } : addressIn(hash);
  if (!address) return { title, element: brokenLink() };
  const { invitation, seed } = address;
  // The address bar gets copied, so a seat never stays in it.
  history.replaceState(null, "", hashOf({ invitation }));
  try {
    if (seed && seed !== readRoom(invitation)?.seed) {
      if (summaryOf(invitation)?.hasSeat) return { title, element: seatChoice(invitation, seed) };
      takeSeat(invitation, seed);
    }
    return new OnlineGame(title, game, levels, invitation);
  } catch (problem) {
    const message = `What this browser kept of the game cannot be opened: ${messageOf(problem)}.`;
    return { title, element: panel(message, ...waysOut()) };
  }
}
