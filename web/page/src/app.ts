import { paints } from "./board/paints";
import { attempt, fill, notify } from "./dom";
import { ask, download, start } from "./engine";
import { gallery } from "./gallery";
import { localGame } from "./local";
import { createRoom } from "./online/room";
import { OnlineGame } from "./online/screen";
import type { Catalog, Screen } from "./types";

const ONLINE_GAME = "chinese-checkers";

function screenAt(hash: string, { games, levels }: Catalog): Screen {
  const [, kind, name] = hash.split("/");
  const game = games.find(({ id }) => id === (kind === "online" ? ONLINE_GAME : name));
  if (!game) return gallery(games);
  if (kind !== "online") return localGame(game, levels);
  // The invitation is in the fragment, which browsers do not send to the server.
  const invitation = name?.toLowerCase() ?? createRoom();
  history.replaceState(null, "", `#/online/${invitation}`);
  return new OnlineGame(game, levels, invitation);
}

async function run(): Promise<void> {
  const [main, heading] = ["main", "h1"].map((tag) => document.getElementsByTagName(tag)[0]);
  start(await download());
  const catalog = ask<Catalog>({ catalog: {} });
  let screen: Screen | undefined;
  const route = (): void => {
    screen?.close?.();
    fill(main);
    screen = screenAt(location.hash, catalog);
    fill(main, screen.element);
    heading.textContent = screen.title;
    document.title = `${screen.title} · bestreply`;
    scrollTo(0, 0);
  };
  document.body.append(paints());
  addEventListener("hashchange", () => attempt(route));
  attempt(route);
}

run().catch(notify);
