import { html, labelled } from "../dom";
import { choice } from "./parts";
import type { Strength } from "./types";

export const USUAL_STRENGTH: Strength = { level: 2, cheating: false, mode: "realistic" };

const LEVELS = { 1: "1, the quickest", 2: "2", 3: "3", 4: "4", 5: "5, the strongest" };
const SIGHT = { honest: "Honest", cheating: "Cheating" };
const MODES = { realistic: "Realistic", "open-cards": "Open cards" };

function explain({ cheating, mode }: Strength): string {
  if (cheating) return "It sees all four hands.";
  const ending =
    mode === "realistic"
      ? "Near the end it allows for each player having to guess."
      : "It plays them out face up, which is quicker.";
  return `It sees only what its seat may, and tries deals that fit. ${ending}`;
}

/** The fields that set the card player. */
export function strengthFields(start: Strength, change: (strength: Strength) => void): HTMLElement {
  const level = choice(LEVELS, String(start.level));
  const sight = choice(SIGHT, start.cheating ? "cheating" : "honest");
  const mode = choice(MODES, start.mode);
  const note = html("small");
  const describe = (strength: Strength): void => {
    mode.disabled = strength.cheating;
    note.textContent = explain(strength);
  };
  const fields = [labelled("Level", level), labelled("Play", sight), labelled("Mode", mode)];
  const element = html("div", { class: "stack" }, ...fields, note);
  element.onchange = () => {
    const cheating = sight.value === "cheating";
    const strength = { level: Number(level.value), cheating, mode: mode.value };
    describe(strength);
    change(strength);
  };
  describe(start);
  return element;
}
