import * as Plot from "@observablehq/plot";
import type { Id } from "../formats/ids.ts";
import type { Layout } from "./layout.ts";
import { type Scene, type Subject, sceneOf, type Tone } from "./scene.ts";
import { CHARACTER_WIDTH, FONT, toLabel } from "./text.ts";

export type Palette = Record<Tone | "paper" | "text", string>;

export interface DrawingOptions extends Subject {
  idOf(item: number): Id;
  width: number;
  height: number;
  palette: Palette;
  /** Whether an item shows its id under the pointer. */
  tips?: boolean;
  title?: string;
  document?: Document;
}

type Point = [number, number];

const MARGIN = 20;
const ROW = 22;
const MOST_LABELS = 60;
/** Of one layer. More would only fill the picture, slowly. */
const MOST_SHAPES = 30_000;

/** Each layer is one path, so that a large instance stays a handful of elements. */
export function drawSolution(options: DrawingOptions): SVGSVGElement {
  const { layout, width, height, palette, picks, title, document } = options;
  const scene = sceneOf(options);
  const latest = picks?.at(-1);
  const top = title === undefined ? MARGIN : MARGIN + ROW;
  const place = fit(layout, [MARGIN, top], [width - MARGIN, height - MARGIN - ROW]);
  const spacing = Math.sqrt((width * height) / (layout.x.length || 1));
  const radius = clamp(spacing / 11, 1, 6);
  const crowding = clamp(Math.sqrt((width * height) / (layout.sources.length + 1)) / 30, 0.15, 1);
  const thinned =
    scene.lines.some(({ ends, bold }) => !bold && ends.length > 2 * MOST_SHAPES) ||
    scene.dots.some(({ nodes }) => nodes.length > MOST_SHAPES);

  const lines = scene.lines.map(({ tone, ends, bold }) => {
    const coordinates = sample(ends.length / 2, bold ? Infinity : MOST_SHAPES).map((line) => [
      place(ends[2 * line]),
      place(ends[2 * line + 1]),
    ]);
    return Plot.geo([{ type: "MultiLineString", coordinates }], {
      stroke: palette[tone],
      strokeWidth: bold ? clamp(spacing / 14, 0.9, 2.2) : 1.2 * crowding,
      strokeOpacity: bold ? 1 : 0.7,
      strokeLinecap: "round",
    });
  });
  const dots = scene.dots.map(({ tone, nodes, size = 1 }) => {
    const coordinates = sample(nodes.length, MOST_SHAPES).map((at) => place(nodes[at]));
    return Plot.geo([{ type: "MultiPoint", coordinates }], {
      r: nodes.length === 1 ? Math.max(4, radius * size) : radius * size,
      fill: palette[tone],
      stroke: radius > 3 ? palette.paper : "none",
    });
  });
  return Plot.plot({
    document,
    width,
    height,
    margin: 0,
    projection: { type: "identity", clip: false },
    style: { ...FONT, color: palette.text, background: palette.paper },
    marks: [
      lines,
      dots,
      latest === undefined ? null : Plot.dot([place(latest)], { r: radius + 6, strokeWidth: 2 }),
      labels(options, place, radius),
      legend(scene, options, thinned),
      options.tips ? tips(options, place) : null,
      title === undefined
        ? null
        : Plot.text([[MARGIN, MARGIN]], {
            text: () => toLabel(title, Math.floor(width / 8)),
            textAnchor: "start",
            fontSize: 14,
            fontWeight: 600,
          }),
    ],
  }) as SVGSVGElement;
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** At most `most` positions below `count`, evenly spread. */
function sample(count: number, most: number): number[] {
  const kept = Math.min(count, most);
  return Array.from({ length: kept }, (_, at) => Math.floor((at * count) / kept));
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

/** Puts each label above its node or else below it, and leaves out one that would cover another. */
function labels(
  { itemCount, idOf, width, palette }: DrawingOptions,
  place: (node: number) => Point,
  radius: number,
): Plot.Markish {
  if (itemCount > MOST_LABELS) return null;
  const placed: { text: string; x: number; y: number; reach: number }[] = [];
  for (let item = 0; item < itemCount; item++) {
    const text = toLabel(idOf(item));
    const reach = (text.length * CHARACTER_WIDTH) / 2 + 2;
    const [nodeX, nodeY] = place(item);
    const x = clamp(nodeX, reach, width - reach);
    const y = [nodeY - radius - 8, nodeY + radius + 8].find((y) =>
      placed.every((other) => Math.abs(other.x - x) > other.reach + reach || Math.abs(other.y - y) > 13),
    );
    if (y !== undefined) placed.push({ text, x, y, reach });
  }
  return Plot.text(placed, { x: "x", y: "y", text: "text", fill: palette.text, stroke: palette.paper });
}

function tips({ itemCount, idOf, palette }: DrawingOptions, place: (node: number) => Point): Plot.Markish {
  if (itemCount > MOST_SHAPES) return null;
  const points = Array.from({ length: itemCount }, (_, item) => place(item));
  const title = (_: Point, item: number): string => toLabel(idOf(item), 80);
  return Plot.tip(points, Plot.pointer({ x: "0", y: "1", title, fill: palette.paper, maxRadius: 16 }));
}

function legend({ lines, dots }: Scene, { height, palette }: DrawingOptions, thinned: boolean): Plot.Markish {
  const entries = [
    ...dots.toReversed().map(({ tone, name, nodes }) => ({ tone, name, sign: "●", size: nodes.length })),
    ...lines.toReversed().map(({ tone, name, ends }) => ({ tone, name, sign: "━", size: ends.length })),
    { tone: "text" as const, name: "a sample is drawn", sign: "", size: Number(thinned) },
  ];
  let x = MARGIN;
  return entries.map(({ tone, name, sign, size }) => {
    if (!name || size === 0) return null;
    const at = [[x, height - ROW / 2 - 4]];
    x += 26 + name.length * CHARACTER_WIDTH;
    return [
      Plot.text(at, { text: () => sign, fill: palette[tone], textAnchor: "start" }),
      Plot.text(at, { text: () => name, dx: 15, textAnchor: "start" }),
    ];
  });
}
