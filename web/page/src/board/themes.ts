import { readText } from "../storage";

export type Material = "maple" | "walnut" | "sand" | "slate" | "cloth" | "glass" | "plastic";
export type Emblem =
  "dot" | "ring" | "triangle" | "square" | "diamond" | "cross" | "star" | "horns" | "stripes";
export type Colour = "red" | "blue" | "green" | "yellow" | "purple" | "orange" | "white" | "black";

/** How a game looks. Each seat has an emblem as well as a colour. */
export interface Theme {
  material: Material;
  pieces: [Colour, Emblem][];
  origin?: string;
  hasTiles?: boolean;
}

const WHITE_FIRST: Theme["pieces"] = [
  ["white", "ring"],
  ["black", "dot"],
];
const BLACK_FIRST: Theme["pieces"] = [
  ["black", "dot"],
  ["white", "ring"],
];
const HUNT: Theme["pieces"] = [
  ["white", "horns"],
  ["orange", "stripes"],
];
const MARBLES: Theme["pieces"] = [
  ["red", "dot"],
  ["blue", "triangle"],
  ["yellow", "square"],
  ["green", "cross"],
  ["white", "diamond"],
  ["purple", "star"],
];

const THEMES: Record<string, Theme> = {
  "connect-four": {
    material: "plastic",
    pieces: [
      ["red", "ring"],
      ["yellow", "star"],
    ],
  },
  fanorona: { material: "maple", pieces: WHITE_FIRST, origin: "Madagascar" },
  awale: { material: "walnut", pieces: WHITE_FIRST, origin: "West Africa" },
  "togyz-kumalak": { material: "maple", pieces: WHITE_FIRST, origin: "Central Asia" },
  alquerque: { material: "sand", pieces: WHITE_FIRST, origin: "The Middle East and Spain" },
  seega: { material: "sand", pieces: BLACK_FIRST, origin: "Egypt" },
  "bagh-chal": { material: "walnut", pieces: HUNT, origin: "Nepal" },
  "aadu-puli": { material: "slate", pieces: HUNT, origin: "South India" },
  "nine-mens-morris": { material: "maple", pieces: WHITE_FIRST, origin: "Europe" },
  morabaraba: {
    material: "slate",
    pieces: [
      ["red", "dot"],
      ["white", "ring"],
    ],
    origin: "Southern Africa",
  },
  shax: {
    material: "sand",
    pieces: [
      ["black", "dot"],
      ["red", "ring"],
    ],
    origin: "Somalia",
  },
  surakarta: {
    material: "walnut",
    pieces: [
      ["white", "ring"],
      ["red", "dot"],
    ],
    origin: "Java",
  },
  tablut: { material: "cloth", pieces: BLACK_FIRST, origin: "Sápmi" },
  "hasami-shogi": {
    material: "maple",
    pieces: [
      ["white", "dot"],
      ["red", "ring"],
    ],
    origin: "Japan",
    hasTiles: true,
  },
  bao: { material: "walnut", pieces: WHITE_FIRST, origin: "East Africa" },
  ur: { material: "sand", pieces: WHITE_FIRST, origin: "Mesopotamia" },
};

/** A game with no theme of its own gets marbles, on the wood or glass that the player chose. */
export function themeOf(game: string): Theme {
  return (
    THEMES[game] ?? {
      material: readText("material") === "glass" ? "glass" : "maple",
      pieces: MARBLES,
    }
  );
}
