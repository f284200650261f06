import { draw } from "./board/drawing";
import { themeOf } from "./board/themes";
import { html } from "./dom";
import { viewOf } from "./engine";
import type { Game, Screen } from "./types";

function card(game: Game): HTMLElement {
  const theme = themeOf(game.id);
  const position = game.players.length > 1 ? `start${game.players.at(-1)}` : "start";
  const picture = draw(viewOf({ game: game.id, position, moves: [] }), theme, 0).element;
  const detail =
    theme.origin ?? `${[...new Set([game.players[0], game.players.at(-1)])].join(" to ")} players`;
  return html(
    "a",
    { class: "card", href: `#/play/${game.id}` },
    html("div", {}, picture),
    html("strong", {}, game.name),
    html("small", {}, detail),
  );
}

export function gallery(games: Game[]): Screen {
  const element = html(
    "div",
    {},
    html(
      "div",
      { class: "welcome" },
      html(
        "p",
        {},
        "Board games from around the world, against five levels of AI that run on your own device.",
      ),
      html("a", { class: "button primary", href: "#/online" }, "Play Chinese checkers online"),
    ),
    html("nav", { class: "gallery", "aria-label": "Games" }, ...games.map(card)),
  );
  return { title: "Choose a game", element };
}
