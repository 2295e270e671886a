// Seeded random games of shogi, and what Raion reads in a file.

import { execFileSync } from "node:child_process";
import { makeSfen, parseSfen } from "shogiops/sfen";
import { makeUsi, parseUsi } from "shogiops/util";
import { InitialPositionSFEN } from "tsshogi";

const handicap = (top) => `${top}/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1`;

export const STARTS = [
  InitialPositionSFEN.STANDARD,
  ...Object.entries(InitialPositionSFEN)
    .filter(([name]) => name.startsWith("HANDICAP"))
    .map(([, sfen]) => sfen),
  // Three pieces, five pieces and the left five, whose names programs read differently.
  ...["lnsgkgsn1", "2sgkgsn1", "1nsgkgs2"].map(handicap),
  // Many like pieces, which KI2 must tell apart.
  "4k4/2+r3+r2/1+p+p+p1+p+p+p1/2s3s2/9/2S3S2/1GG3GG1/2+B3+B2/4K4 w 2N2L11P2n2lp 1",
];

// A function that picks an item of a list.
export function chooser(seed) {
  return (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
}

export class Board {
  moves = [];

  constructor(sfen) {
    this.position = parseSfen("standard", sfen).unwrap();
  }

  get turn() {
    return this.position.turn === "sente" ? "first" : "second";
  }

  get waiting() {
    return this.position.turn === "sente" ? "second" : "first";
  }

  legalMoves() {
    const steps = [...this.position.allMoveDests()].flatMap(([from, targets]) =>
      [...targets].flatMap((to) => [false, true].map((promotion) => ({ from, to, promotion }))),
    );
    const drops = [...this.position.allDropDests()].flatMap(([name, targets]) =>
      [...targets].map((to) => ({ role: name.split(" ")[1], to })),
    );
    return [...steps, ...drops].filter((move) => this.position.isLegal(move)).map(makeUsi);
  }

  play(usi) {
    this.position.play(parseUsi(usi));
    this.moves.push(usi);
  }
}

// The same text for the same position, whatever order a program gives the hands.
export const canonical = (sfen) => makeSfen(new Board(sfen).position);

export function review(raion, path) {
  const read = JSON.parse(execFileSync(raion, ["review", "--json", "--nodes", "1", path], { encoding: "utf8" }));
  const moves = read.moves.map((entry) => entry.move);
  return { start: canonical(read.start), moves, names: [read.first, read.second], result: read.result };
}
