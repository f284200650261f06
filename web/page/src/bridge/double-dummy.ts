import { html, type Child } from "../dom";
import { figures, headedRow, paragraph } from "./parts";
import type { DoubleDummy, Seat } from "./types";
import { callSign, contractBy, SEAT_NAMES, SEATS, sideName, signed } from "./words";

const STRAINS = ["C", "D", "H", "S", "NT"];
const BY_SIDE: Seat[] = ["N", "S", "E", "W"];

function parLine({ score_ns, contracts }: NonNullable<DoubleDummy["par"]>): string {
  if (contracts.length === 0) return "Par is to pass the deal out.";
  const score = `${signed(Math.abs(score_ns))} to ${sideName(score_ns < 0 ? "E" : "N")}`;
  return `Par is ${score}: ${contracts.map((contract) => contractBy(...contract)).join(", or ")}.`;
}

export function doubleDummy({ tricks, par }: DoubleDummy): Child[] {
  const line = (seat: Seat): HTMLElement => {
    const bounds = tricks.map((byDeclarer) => byDeclarer[SEATS.indexOf(seat)]);
    const cells = bounds.map(({ least, most }) => (least < most ? `${least}–${most}` : `${most}`));
    return headedRow(SEAT_NAMES[seat], cells);
  };
  const isCutShort = tricks.flat().some(({ least, most }) => least < most);
  return [
    figures("Double-dummy tricks", ["Declarer", ...STRAINS.map(callSign)], BY_SIDE.map(line)),
    html("small", {}, "Each declarer's tricks, if everyone saw every card and played best."),
    isCutShort && paragraph("The time ran out, so some are known only as a range."),
    par && paragraph(parLine(par)),
  ];
}
