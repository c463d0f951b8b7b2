/** The parts that a column or attribute can play, and what each is usually called. */

export interface Role {
  /** In the form that `plainName` gives. Where several fields fit, one with the first name wins. */
  names: string[];
  /** Tried on a name's words, with spaces between them, if no field has one of `names`. */
  like?: RegExp;
  /** Every field that fits is taken, and `fields` may list several. */
  several?: boolean;
  /** Whether `readColumns` also gives the cells as numbers. */
  numeric?: boolean;
}

const LATITUDE = /\blat\b|latitude/;
const LONGITUDE = /\b(lon|lng|long)\b|longitude/;

export const LIST_NAMES = ["elements", "items", "members", "covers"];

/** Fields in which "yes" means that an edge is not one-way. */
export const TWO_WAY_NAMES = [
  "twoway",
  "istwoway",
  "bidirectional",
  "isbidirectional",
  "bothways",
  "undirected",
];

export const ROLES = {
  id: { names: ["id", "name", "label"] },
  source: { names: ["source", "from", "src", "origin"] },
  target: { names: ["target", "to", "dst", "destination", "dest"] },
  weight: { names: ["weight", "cost", "distance", "dist", "length"] },
  direction: { names: ["directed", "oneway", "isoneway", ...TWO_WAY_NAMES, "type", "direction"] },
  x: { names: ["x"], like: /\bx$|easting/ },
  y: { names: ["y"], like: /\by$|northing/ },
  z: { names: ["z"] },
  lat: { names: ["lat", "latitude"], like: LATITUDE },
  lon: { names: ["lon", "lng", "long", "longitude"], like: LONGITUDE },
  set: { names: ["set", "subset"] },
  element: { names: ["element", "item", "member", ...LIST_NAMES] },
} satisfies Record<string, Role>;

export type RoleName = keyof typeof ROLES;

/** The role "weight" of a cover's nodes, and of sets. */
export const NODE_WEIGHT = {
  names: ["weight", "cost", "price"],
  like: /^(?!.*\b(font|stroke|cent(er|re)|code|group|class|type)\b).*\b(weight|cost|price)\b/,
};
export const SET_COST: Role = { names: ["cost", "weight", "price", "costs", "distance", "dist", "length"] };

/** Words that add nothing to a name, as in "FromNodeId", "x_coord" or "stop_lat". */
const FILLERS =
  /^(node|vertex|city|stop|edge|id|name|coord|coordinate|deg|degrees|km|m|mi|miles|meters|metres)$/;

/** Most names need no work, which keeps a small request cheap. */
const ONE_WORD = /^[a-z]{1,80}$/;

/** A name's words in lower case, with spaces between them. */
export function wordsOf(name: string): string {
  if (ONE_WORD.test(name)) return name;
  return name
    .slice(0, 80)
    .replace(/([a-z]{2})([A-Z][a-z]|ID$)/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Lower case, without spaces, units in brackets or filler words. */
export function plainName(name: string): string {
  if (ONE_WORD.test(name)) return name;
  const words = wordsOf(name.slice(0, 80).replace(/[([].*/s, "")).split(" ");
  const plain = words.filter((word) => !FILLERS.test(word)).join("") || words[words.length - 1];
  if (plain !== "x" && plain !== "y") return plain;
  // As in "X (longitude)".
  return LATITUDE.test(wordsOf(name)) ? "lat" : LONGITUDE.test(wordsOf(name)) ? "lon" : plain;
}

export function isFieldName(cell: string): boolean {
  const name = plainName(cell);
  return FILLERS.test(name) || Object.values(ROLES).some(({ names }) => names.includes(name));
}

const OTHER_NAMES = new Map(
  Object.entries({ cost: "weight", latitude: "lat", longitude: "lon", lng: "lon" }),
);

/** The option `fields`, with each role under its own name. */
export function byRole(fields: Record<string, string>): Record<string, string> {
  const roleOf = (name: string): string => {
    const role = OTHER_NAMES.get(name);
    return role === undefined || Object.hasOwn(fields, role) ? name : role;
  };
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [roleOf(name), field]));
}
