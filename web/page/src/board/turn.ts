import type { Step } from "../types";

/** The turn's paths, with those joined in which one piece went on. */
export function journeys(turn: Step[]): number[][] {
  const joined: number[][] = [];
  for (const { path } of turn.filter((step) => step.path.length > 0)) {
    const last = joined.at(-1);
    if (last && path.length > 1 && last.at(-1) === path[0]) last.push(...path.slice(1));
    else joined.push([...path]);
  }
  return joined;
}
