import * as Plot from "@observablehq/plot";
import type { Id } from "../formats/ids.ts";
import { type Point, placeLabels } from "./labels.ts";
import type { Layout } from "./layout.ts";
import type { Scene, Tone } from "./scene.ts";
import { CHARACTER_WIDTH, FONT, toLabel } from "./text.ts";

export type Palette = Record<Tone | "paper" | "text", string>;

export interface DrawingOptions {
  layout: Layout;
  scene: Scene;
  /** Where a replay ends. Labels avoid its lines, and so stay in place. */
  finalScene?: Scene;
  /** How many of the layout's nodes have an id. */
  itemCount: number;
  /** An item to ring and name. */
  marked?: number;
  idOf(item: number): Id;
  width: number;
  height: number;
  palette: Palette;
  /** Whether an item shows its id under the pointer, and is then the drawing's `value`. */
  tips?: boolean;
  title?: string;
  document?: Document;
}

/** The options, and what follows from them. */
interface Canvas extends DrawingOptions {
  place(node: number): Point;
  /** The usual distance between dots, and a dot's radius, in pixels. */
  spacing: number;
  radius: number;
}

const MARGIN = 24;
const ROW = 20;
/** Narrower than this, the legend may need a second row. */
const WIDE = 460;
const MOST_LABELS = 60;
/** Of one layer. More would only fill the picture, slowly. */
const MOST_SHAPES = 30_000;

/** Hues a golden section apart, which show on light and dark paper. Red is kept for what is left open. */
export function seriesColour(series: number): string {
  const hue = 30 + (Math.round(187 + 110.8 * series) % 290);
  // Blues and purples look darker than the others.
  return `hsl(${hue}, 72%, ${hue > 200 ? 58 : 42}%)`;
}

/** Each layer is one path, so that a large instance stays a handful of elements. */
export function drawSolution(options: DrawingOptions): SVGSVGElement {
  const { layout, scene, width, height, palette, title, document } = options;
  const top = title === undefined ? MARGIN : MARGIN + 2 * ROW;
  const legendTop = height - (width < WIDE ? 2 : 1) * ROW - (title === undefined ? 0 : ROW / 2);
  const place = fit(layout, [MARGIN, top], [width - MARGIN, legendTop - MARGIN]);
  const spacing = Math.sqrt((Math.min(width, 1.5 * height) * Math.min(height, width)) / layout.x.length);
  const canvas = { ...options, place, spacing, radius: clamp(spacing / 11, 1, 7) };
  const heading = { textAnchor: "start", fontSize: 14, fontWeight: 600 } as const;
  return Plot.plot({
    document,
    width,
    height,
    margin: 0,
    projection: { type: "identity", clip: false },
    style: { ...FONT, color: palette.text },
    marks: [
      scene.lines.map((layer) => lines(canvas, layer)),
      scene.dots.map((layer) => dots(canvas, layer)),
      labels(canvas),
      mark(canvas),
      legend(canvas, scene, legendTop),
      options.tips ? tips(canvas) : null,
      title ? Plot.text([[MARGIN, MARGIN]], { ...heading, text: () => toLabel(title, width / 8) }) : null,
    ],
  }) as SVGSVGElement;
}

function lines(canvas: Canvas, { tone, ends, isRoute, series }: Scene["lines"][number]): Plot.Markish {
  const { width, height, layout, spacing, palette } = canvas;
  const coordinates = segments(canvas, ends, isRoute ? Infinity : MOST_SHAPES);
  const room = Math.sqrt((width * height) / layout.sources.length);
  const style = {
    stroke: series === undefined ? palette[tone] : seriesColour(series),
    strokeWidth: isRoute ? clamp(spacing / 14, 0.9, 2.2) : clamp(room / 22, 0.1, 1.5),
    strokeOpacity: isRoute || tone === "faint" ? 1 : 0.7,
    strokeLinecap: "round",
  };
  // The first leg shows which way the route runs.
  const arrows = isRoute && spacing > 40 ? coordinates.slice(0, 1) : [];
  const along =
    (share: number, axis: number) =>
    ([from, to]: Point[]): number =>
      from[axis] + share * (to[axis] - from[axis]);
  return [
    Plot.geo([{ type: "MultiLineString", coordinates }], style),
    Plot.arrow(arrows, {
      ...style,
      x1: along(0, 0),
      y1: along(0, 1),
      x2: along(0.6, 0),
      y2: along(0.6, 1),
      headLength: 6,
    }),
  ];
}

function dots(
  { place, radius, palette }: Canvas,
  { tone, nodes, size = 1, name }: Scene["dots"][number],
): Plot.Markish {
  const coordinates = sample(nodes.length, MOST_SHAPES).map((at) => place(nodes[at]));
  return Plot.geo([{ type: "MultiPoint", coordinates }], {
    ariaDescription: name,
    r: nodes.length === 1 ? Math.max(4, radius * size) : radius * size,
    fill: palette[tone],
    stroke: radius > 4 ? palette.paper : "none",
  });
}

function labels(canvas: Canvas): Plot.Markish {
  const { itemCount, layout, idOf, place, palette, radius, width } = canvas;
  if (itemCount > MOST_LABELS) return null;
  // Placed for the whole solution, so that they keep still during a replay.
  const ends = (canvas.finalScene ?? canvas.scene).lines.flatMap((layer) => layer.ends);
  const placed = placeLabels(
    Array.from({ length: itemCount }, (_, item) => toLabel(idOf(item))),
    {
      dots: Array.from({ length: Math.min(layout.x.length, 4 * MOST_LABELS) }, (_, node) => place(node)),
      lines: segments(canvas, ends, 2 * MOST_LABELS),
      radius,
      width,
    },
  );
  const shown = placed.filter(({ item }) => item !== canvas.marked);
  return Plot.text(shown, { x: "x", y: "y", text: "text", fill: palette.text, stroke: palette.paper });
}

function mark({ marked, idOf, place, palette, radius, width }: Canvas): Plot.Markish {
  if (marked === undefined) return null;
  const [[x, y], text] = [place(marked), toLabel(idOf(marked))];
  const reach = text.length * CHARACTER_WIDTH * 0.6;
  const above = [clamp(x, reach, width - reach), Math.max(ROW / 2, y - radius - 17)];
  const style = { fill: palette.text, stroke: palette.paper, fontWeight: 700, ariaDescription: "marked" };
  return [
    Plot.dot([[x, y]], { r: radius + 7, strokeWidth: 2 }),
    Plot.text([above], { ...style, text: () => text }),
  ];
}

function tips({ itemCount, idOf, place, palette }: Canvas): Plot.Markish {
  if (itemCount > MOST_SHAPES) return null;
  const items = Array.from({ length: itemCount }, (_, item) => item);
  const [x, y] = [0, 1].map((axis) => items.map((item) => place(item)[axis]));
  const title = (item: number): string => toLabel(idOf(item), 80);
  return Plot.tip(items, Plot.pointer({ x, y, title, fill: palette.paper, maxRadius: 16 }));
}

function legend({ width, palette, title }: Canvas, { lines, dots }: Scene, top: number): Plot.Markish {
  const isSample =
    lines.some(({ ends, isRoute }) => !isRoute && ends.length > 2 * MOST_SHAPES) ||
    dots.some(({ nodes }) => nodes.length > MOST_SHAPES);
  const entries = [
    ...dots
      .toReversed()
      .map(({ tone, name, nodes }) => ({ colour: palette[tone], name, sign: "●", shown: nodes.length > 0 })),
    ...lines.toReversed().map(({ tone, name, ends, series }) => ({
      colour: series === undefined ? palette[tone] : seriesColour(series),
      name,
      sign: "━",
      shown: ends.length > 0,
    })),
    { colour: palette.text, name: "a sample is drawn", sign: "*", shown: isSample },
  ];
  const left = title === undefined ? MARGIN / 2 : MARGIN;
  let [x, y] = [left, top + ROW / 2];
  return entries.map(({ colour, name, sign, shown }) => {
    if (!name || !shown) return null;
    const length = 15 + name.length * CHARACTER_WIDTH;
    if (x + length > width) [x, y] = [left, y + ROW];
    const at = [[x, y]];
    x += length + 12;
    return [
      Plot.text(at, { text: () => sign, fill: colour, textAnchor: "start" }),
      Plot.text(at, { text: () => name, dx: 15, textAnchor: "start" }),
    ];
  });
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** At most `most` positions below `count`, evenly spread. */
function sample(count: number, most: number): number[] {
  const kept = Math.min(count, most);
  return Array.from({ length: kept }, (_, at) => Math.floor((at * count) / kept));
}

function segments({ place }: Canvas, ends: number[], most: number): Point[][] {
  return sample(ends.length / 2, most).map((line) => [place(ends[2 * line]), place(ends[2 * line + 1])]);
}

/** Centres the layout in a box, at one scale for both axes and with y upwards. */
function fit({ x, y }: Layout, [left, top]: Point, [right, bottom]: Point): (node: number) => Point {
  const [[x0, x1], [y0, y1]] = [x, y].map((values) => [
    values.reduce((least, value) => Math.min(least, value), Infinity),
    values.reduce((most, value) => Math.max(most, value), -Infinity),
  ]);
  const tightest = Math.min((right - left) / (x1 - x0), (bottom - top) / (y1 - y0));
  const scale = Number.isFinite(tightest) ? tightest : 0;
  const round = (pixels: number): number => Math.round(pixels * 10) / 10;
  return (node) => [
    round((left + right) / 2 + (x[node] - (x0 + x1) / 2) * scale),
    round((top + bottom) / 2 - (y[node] - (y0 + y1) / 2) * scale),
  ];
}
