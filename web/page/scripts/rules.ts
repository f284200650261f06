// Renders the players' part of each game's RULES.md, for the page to bundle.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { marked } from "marked";

const GAMES = new URL("../../../games/", import.meta.url);

/** All between the title and the first section. Its headings go just below the page's own. */
function render(markdown: string): string {
  const [, ...blocks] = marked.lexer(markdown);
  const end = blocks.findIndex((block) => block.type === "heading" && block.depth === 2);
  const shown = end < 0 ? blocks : blocks.slice(0, end);
  return marked.parser(
    shown.map((block) => (block.type === "heading" ? { ...block, depth: block.depth - 1 } : block)),
  );
}

const pages = readdirSync(GAMES)
  .sort()
  .map((id) => [id, new URL(`${id}/RULES.md`, GAMES)] as const)
  .filter(([, file]) => existsSync(file))
  .map(([id, file]) => [id, render(readFileSync(file, "utf8"))]);
writeFileSync(
  new URL("../generated/rules.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(pages), null, 2)}\n`,
);
