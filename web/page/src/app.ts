import { paints } from "./board/paints";
import { attempt, button, fill, messageOf, panel } from "./dom";
import { ask, load } from "./engine";
import { gallery } from "./gallery";
import { localGame } from "./local/screen";
import { onlineGame } from "./online/arrival";
import { ONLINE_GAME } from "./online/shelf";
import type { Catalog, Screen } from "./types";

const [main, heading] = ["main", "h1"].map((tag) => document.getElementsByTagName(tag)[0]);

function screenAt(hash: string, { games, levels }: Catalog): Screen {
  const [, kind, name] = hash.split("/");
  const game = games.find(({ id }) => id === (kind === "online" ? ONLINE_GAME : name));
  if (!game) return gallery(games, Boolean(kind));
  return kind === "online" ? onlineGame(game, levels, hash) : localGame(game, levels);
}

function show({ title, element }: Screen): void {
  fill(main, element);
  heading.textContent = title;
  document.title = `${title} · bestreply`;
  scrollTo(0, 0);
}

async function run(): Promise<void> {
  await load();
  const catalog = ask<Catalog>({ catalog: {} });
  let screen: Screen | undefined;
  const route = (): void => {
    screen?.close?.();
    fill(main);
    screen = screenAt(location.hash, catalog);
    show(screen);
  };
  document.body.append(paints());
  addEventListener("hashchange", () => attempt(route));
  attempt(route);
}

run().catch((problem) => {
  const retry = button("Try again", () => location.reload(), "primary");
  show({ title: "The games could not be loaded", element: panel(messageOf(problem), retry) });
});
