// What has happened on the board, as a player would say it.

import { themeOf } from "../board/themes";
import { journeys } from "../board/turn";
import { capital, counted } from "../dom";
import type { Board, Ending, Game, Step, View } from "../types";

const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

export function sideNames(game: Game, { board, seats }: View): string[] {
  const { pieces } = themeOf(game.id);
  return Array.from(
    { length: seats },
    (_, seat) => board.sides[seat] ?? capital(pieces[seat % pieces.length][0]),
  );
}

function deeds({ style, cells }: Board, turn: Step[]): string[] {
  const routes = journeys(turn).map((path) => path.map((index) => cells[index].name));
  const places = routes.filter((route) => route.length === 1).flat();
  const moves = routes.filter((route) => route.length > 1).map((route) => route.join(" → "));
  const placing =
    style === "pits" ? "played pit" : style === "columns" ? "played column" : "placed at";
  return [
    places.length > 0 && `${placing} ${listed(places)}`,
    // The holes of a star have no labels to read a route by.
    moves.length > 0 && (style === "holes" ? "moved a marble" : `moved ${moves.join(", then ")}`),
  ].filter((deed) => deed !== false);
}

function spoils({ style, cells }: Board, turn: Step[]): string[] {
  const captured = turn.flatMap((step) => step.captured);
  if (captured.length === 0) return [];
  const pits = listed(captured.map((index) => cells[index].name));
  return [style === "pits" ? `captured from ${pits}` : `took ${counted(captured.length, "piece")}`];
}

/** The whole of the last turn, such as "Black moved d3 → e3 → e4 and took 5 pieces." */
export function turnText({ board, turn }: View, names: string[]): string {
  if (turn.length === 0) return "";
  const [{ seat, text }] = turn;
  const told = [...deeds(board, turn), ...spoils(board, turn)];
  return `${names[seat]} ${listed(told) || (text === "pass" ? "passed" : `played ${text}`)}.`;
}

export const reasonText = ({ subject, reason }: Ending, names: string[]): string =>
  subject === null ? `${reason}.` : `${names[subject]} ${reason}.`;
