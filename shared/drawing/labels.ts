import { CHARACTER_WIDTH } from "./text.ts";

export type Point = [number, number];

interface Label {
  item: number;
  text: string;
  x: number;
  y: number;
  /** Half its width. */
  reach: number;
}

interface Surroundings {
  /** Every dot, with those to be labelled first. */
  dots: Point[];
  lines: Point[][];
  radius: number;
  width: number;
}

const HALF_HEIGHT = 7;
/** Where a label may stand, best first. */
// biome-ignore format: one direction a pair
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -0.7], [-1, -0.7], [1, 0.7], [-1, 0.7]];
const POINTS_A_LINE = 40;

/** Gives each label the side of its dot with the fewest lines. One that must cover a dot or a label is left out. */
export function placeLabels(texts: string[], { dots, lines, radius, width }: Surroundings): Label[] {
  const ink = lines.flatMap(([[x0, y0], [x1, y1]]) =>
    Array.from({ length: POINTS_A_LINE }, (_, at): Point => {
      const along = at / POINTS_A_LINE;
      return [x0 + along * (x1 - x0), y0 + along * (y1 - y0)];
    }),
  );
  const placed: Label[] = [];
  texts.forEach((text, item) => {
    const reach = (text.length * CHARACTER_WIDTH) / 2;
    let best: { label: Label; cost: number } | undefined;
    for (const [right, down] of SIDES) {
      const x = Math.round(dots[item][0] + right * (reach + radius + (down ? 0 : 4)));
      const y = Math.round(dots[item][1] + down * (HALF_HEIGHT + radius + 2));
      const covers = ([otherX, otherY]: Point, padX = 0, padY = padX): boolean =>
        Math.abs(otherX - x) < reach + padX && Math.abs(otherY - y) < HALF_HEIGHT + padY;
      if (x < reach || x > width - reach) continue;
      if (placed.some((other) => covers([other.x, other.y], other.reach + 4, HALF_HEIGHT - 1))) continue;
      if (dots.some((dot, other) => other !== item && covers(dot, radius / 2))) continue;
      const cost = ink.filter((point) => covers(point)).length;
      if (!best || cost < best.cost) best = { label: { item, text, x, y, reach }, cost };
      if (cost === 0) break;
    }
    if (best) placed.push(best.label);
  });
  return placed;
}
