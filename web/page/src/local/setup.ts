// Choosing a game's players and optional rules. Both are part of its first position.

import { askFirst } from "../dialog";
import { counted, html, labelled, select } from "../dom";
import { viewOf } from "../engine";
import type { Game } from "../types";
import { HUMAN, type Saved } from "./saved";

const USUAL_LEVEL = "medium";

const startFor = (game: Game, seats: number): string =>
  game.players.length > 1 ? `start${seats}` : "start";

export const usualStart = (game: Game): string => startFor(game, Math.max(...game.players));

/** A game with no moves yet, in which seats keep their earlier players. */
export function opening(game: Game, position: string, earlierPlayers: string[]): Saved {
  const line = { game: game.id, position, moves: [] };
  const level = earlierPlayers.find((player) => player !== HUMAN) ?? USUAL_LEVEL;
  return {
    ...line,
    players: Array.from({ length: viewOf(line).seats }, (_, seat) => earlierPlayers[seat] ?? level),
  };
}

interface OptionalRule {
  name: string;
  effect: string;
  takesNumber: boolean;
  isOn: boolean;
  number?: string;
}

function optionalRules(game: Game, position: string): OptionalRule[] {
  const chosen = position.split(" +").map((part) => part.split("="));
  return game.options.map(([rule, effect]) => {
    const [name, placeholder] = rule.split("=");
    const setting = chosen.find(([other]) => other === name);
    const takesNumber = placeholder !== undefined;
    return { name, effect, takesNumber, isOn: setting !== undefined, number: setting?.[1] };
  });
}

/** What each optional rule of a position does. */
export const rulesInForce = (game: Game, position: string): string[] =>
  optionalRules(game, position)
    .filter(({ isOn }) => isOn)
    .map(({ effect, number }) => (number ? effect.replace(/\bN\b/, number) : effect));

function ruleControl({ name, effect, takesNumber, isOn, number }: OptionalRule): {
  label: HTMLElement;
  suffix: () => string;
} {
  const input = takesNumber
    ? html("input", { type: "number", min: 1, value: number, placeholder: "N" })
    : html("input", { type: "checkbox", checked: isOn });
  const suffix = (): string =>
    takesNumber ? input.value && ` +${name}=${input.value}` : input.checked ? ` +${name}` : "";
  return { label: labelled(effect, input), suffix };
}

/** Starts another game, after asking if there is anything to choose or to lose. */
export function newGame(
  game: Game,
  { position, players }: Saved,
  movesAtStake: number,
  begin: (saved: Saved) => void,
): void {
  const hasSeatChoice = game.players.length > 1;
  const seats = select("Players", game.players.map(String), String(players.length));
  const rules = optionalRules(game, position).map(ruleControl);
  const start = (): void => {
    const suffixes = rules.map(({ suffix }) => suffix());
    begin(opening(game, startFor(game, Number(seats.value)) + suffixes.join(""), players));
  };
  const body = [
    hasSeatChoice && labelled("Players", seats),
    rules.length > 0 && html("small", {}, "Optional rules, for the whole of the new game:"),
    ...rules.map(({ label }) => label),
    movesAtStake > 0 &&
      html("p", {}, `This erases the game in progress, after ${counted(movesAtStake, "move")}.`),
  ];
  if (!body.some(Boolean)) return start();
  const decline = movesAtStake > 0 ? "Keep playing" : "Cancel";
  askFirst({ title: "Start a new game?", body, accept: "Start", decline }, start);
}
