import { draw } from "./board/drawing";
import { themeOf } from "./board/themes";
import { askFirst } from "./dialog";
import { button, counted, html } from "./dom";
import { viewOf } from "./engine";
import { GameSlot } from "./local/saved";
import { usualStart } from "./local/setup";
import { reopen } from "./navigation";
import { forgetRoom, unfinishedRooms, type Summary } from "./online/shelf";
import type { Game, Screen } from "./types";

function card(game: Game): HTMLElement {
  const theme = themeOf(game.id);
  const view = viewOf({ game: game.id, position: usualStart(game), moves: [] });
  const detail =
    theme.origin ?? `${[...new Set([game.players[0], game.players.at(-1)])].join(" to ")} players`;
  return html(
    "a",
    { class: "card", href: `#/play/${game.id}` },
    html("div", {}, draw(view, theme, 0).element),
    html("strong", {}, game.name),
    html("small", {}, detail),
  );
}

const resumeLink = (href: string, title: string, detail: string): HTMLElement =>
  html("a", { href }, html("bdi", {}, title), html("small", {}, detail));

function localEntry(game: Game): HTMLElement[] {
  const moves = new GameSlot(game).movesAtStake();
  const link = resumeLink(`#/play/${game.id}`, game.name, `${counted(moves, "move")} played`);
  return moves > 0 ? [html("li", { class: "card" }, link)] : [];
}

function roomEntry([invitation, { others, moves }]: [string, Summary]): HTMLElement {
  const title = others.length > 0 ? `Online with ${others.join(", ")}` : "Online, with nobody yet";
  const detail = moves > 0 ? `${counted(moves, "move")} played` : "Not started";
  const question = {
    title: "Give up your seat?",
    body: [html("p", {}, "This browser will forget the game, and you could then only watch it.")],
    accept: "Forget the game",
    decline: "Keep it",
  };
  const giveUp = (): void => {
    forgetRoom(invitation);
    reopen();
  };
  return html(
    "li",
    { class: "card" },
    resumeLink(`#/online/${invitation}`, title, detail),
    button("Forget", () => askFirst(question, giveUp)),
  );
}

/** The games to resume, and every game. A player who `isLost` followed a link that names none. */
export function gallery(games: Game[], isLost: boolean): Screen {
  const unfinished = [...unfinishedRooms().map(roomEntry), ...games.flatMap(localEntry)];
  const element = html(
    "div",
    {},
    isLost &&
      html(
        "p",
        { class: "problem", role: "alert" },
        "That link leads to no game here. Choose one below, or ask for the link again.",
      ),
    html(
      "div",
      { class: "welcome" },
      html(
        "p",
        {},
        "Board games from around the world, against five levels of AI that run on your own device.",
      ),
      html(
        "div",
        { class: "row" },
        html("a", { class: "button primary", href: "bridge.html" }, "Play bridge"),
        html("a", { class: "button primary", href: "#/online" }, "Play Chinese checkers online"),
      ),
    ),
    unfinished.length > 0 &&
      html(
        "section",
        { class: "unfinished" },
        html("h2", {}, "Go on with a game"),
        html("ul", {}, ...unfinished),
      ),
    html("nav", { class: "gallery", "aria-label": "Games" }, ...games.map(card)),
  );
  return { title: "Choose a game", element };
}
