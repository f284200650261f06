import { askFirst } from "../dialog";
import { html, labelled } from "../dom";
import { choice } from "./parts";

/** Asks how many of the tricks left the person claims. */
export function askClaim(left: number, claim: (tricks: number) => void): void {
  const label = (tricks: number): string => {
    if (tricks === 0) return "None: concede";
    return tricks === left ? `All ${left}` : `${tricks} of ${left}`;
  };
  const options = Array.from({ length: left + 1 }, (_, tricks) => [tricks, label(tricks)]);
  const tricks = choice(Object.fromEntries(options), String(left));
  const rule = "It stands if no play by the opponents can stop it, and it needs no luck.";
  const body = [labelled("Tricks for your side", tricks), html("small", {}, rule)];
  const question = { title: "Claim the rest", body, accept: "Make the claim", decline: "Play on" };
  askFirst(question, () => claim(Number(tricks.value)));
}
