// How large the squares can be, and where the hands go.

export interface Layout {
  /** Whether the hands are at the sides, and not above and below. */
  isWide: boolean;
  /** In pixels: a square, a place in a hand, the strip for coordinates, and the space round it all. */
  cell: number;
  slot: number;
  margin: number;
  padding: number;
}

/** A piece in hand against one on the board. */
const HAND_SCALE = 0.66;
/** Pixels that a finger needs, which a piece in hand gets if its hand has room. */
const FINGER = 42;

/** Each hand has room for `slots` kinds from the start, so nothing moves as it fills. With none there are no hands. */
export function fit(width: number, height: number, files: number, ranks: number, slots: number): Layout {
  const shorter = Math.min(width, height);
  const margin = Math.round(Math.min(20, Math.max(12, shorter / 30)));
  const padding = Math.round(Math.min(14, Math.max(4, (shorter - 300) / 25)));
  const [across, down] = [width - 2 * (margin + padding), height - 2 * (margin + padding)];
  // The hands lie along one axis, and take their room from the other.
  const arrange = (isWide: boolean, length: number, along: number, depth: number, deep: number): Layout => {
    const slotFor = (cell: number): number =>
      slots === 0 ? 0 : Math.min(Math.max(cell * HAND_SCALE, Math.min(FINGER, cell * 1.1)), (cell * along) / slots);
    let cell = Math.floor(length / along);
    while (cell > 1 && cell * deep + 2 * slotFor(cell) > depth) cell -= 1;
    return { isWide, cell: Math.max(cell, 1), slot: Math.max(Math.floor(slotFor(cell)), 1), margin, padding };
  };
  const [tall, wide] = [arrange(false, across, files, down, ranks), arrange(true, down, ranks, across, files)];
  return wide.cell > tall.cell ? wide : tall;
}
