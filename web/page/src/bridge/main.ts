import { button, fill, messageOf, panel } from "../dom";
import { downloadEngine } from "../download";
import { start } from "./engine";
import { SavedGame } from "./saved";
import { Setup } from "./setup";
import { Table } from "./table";
import { Thinker } from "./thinker";

const main = document.getElementsByTagName("main")[0];

async function run(): Promise<void> {
  const { module, startWorker } = await downloadEngine("bridge.wasm", "bridge-worker.js");
  start(module);
  const thinker = new Thinker(startWorker);
  let table: Table | undefined;

  const show = (wantsTable: boolean): void => {
    table?.stop();
    thinker.cancel();
    const game = wantsTable ? saved.game : undefined;
    table = game && new Table(game, saved, thinker, () => goTo(false));
    if (!table) setup.refresh();
    fill(main, (table ?? setup).element);
  };
  /** The button that asked for another screen is gone, so the focus moves to that screen. */
  const goTo = (wantsTable: boolean): void => {
    show(wantsTable);
    (table ?? setup.element).focus();
    scrollTo(0, 0);
  };
  const saved: SavedGame = new SavedGame(() => table && show(true));
  const setup: Setup = new Setup(saved, thinker, () => goTo(true));
  show(true);
}

run().catch((problem) => {
  const retry = button("Try again", () => location.reload(), "primary");
  fill(main, panel(messageOf(problem), retry));
});
