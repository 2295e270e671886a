// The lessons. In each the learner makes some moves in a row, and the other side never moves.

import type { FaceId } from "../../engine/questions";
import type { Topic } from "../words/types";

export interface Lesson {
  name: string;
  topic: Topic;
  variant: string;
  /** The piece that stands for it. */
  face: FaceId;
  start: string;
  moves: string[];
  /** A position needs both lions. Those that would distract stand out of the way, and are not shown. */
  shownLions: 0 | 1 | 2;
}

function lesson(
  name: string,
  topic: Topic,
  face: FaceId,
  board: string,
  moves: string,
  shownLions: Lesson["shownLions"] = 0,
): Lesson {
  const variant = board.includes("K") ? "gorogoroplus" : "dobutsu";
  const [squares, hand = "-"] = board.split(" ");
  return { name, topic, variant, face, start: `${squares} b ${hand} 1`, moves: moves.split(" "), shownLions };
}

export const LESSONS = [
  lesson("chick", "move", "C", "l2/3/3/1CL", "2d2c 2c2b"),
  lesson("giraffe", "move", "G", "l2/3/3/G1L", "3d3c 3c2c 2c2b 2b2c"),
  lesson("elephant", "move", "E", "2l/3/3/EL1", "3d2c 2c1b 1b2a 2a3b"),
  lesson("lion", "move", "L", "2l/3/3/1L1", "2d2c 2c3b 3b3c 3c2c", 1),
  lesson("capture", "capture", "G", "l2/1c1/1Ge/2L", "2c2b 2b1b 1b1c"),
  lesson("drop", "drop", "C", "1l1/3/3/1L1 CG", "G*3c C*1b", 2),
  lesson("hen", "promotion", "+C", "3/1C1/l2/L2", "2b2a+ 2a1a 1a1b 1b2a"),
  lesson("catch", "lion", "E", "l2/3/2E/1L1", "1c2b 2b3a", 2),
  lesson("try", "try", "L", "3/3/l1L/3", "1c1b 1b1a", 2),
  lesson("cat", "move", "S", "k4/5/5/5/2S2/4K", "3e3d 3d2c 2c3d"),
  lesson("dog", "move", "G", "k4/5/5/5/2G2/4K", "3e2d 2d3d 3d3e"),
  lesson("rabbit", "move", "N", "k4/5/5/5/1N3/2N1K", "3f2d 4e3c"),
  lesson("boar", "move", "L", "k4/5/5/5/5/1LL1K", "3f3e 4f4c"),
];
