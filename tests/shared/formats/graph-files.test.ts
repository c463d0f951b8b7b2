import { describe, expect, test } from "vitest";
import { lines, read, refusal, solve } from "./helpers.ts";

// biome-ignore format: a list of edges
const PATH = [[1, 2, 1], [2, 3, 1]];

describe("DIMACS and PACE", () => {
  test.each([
    ["p edge", "c note\np edge 5 2\ne 1 2\nc more\ne 2 3\n"],
    ["p col", "p col 5 2\ne 1 2\ne 2 3"],
    ["p td", "p td 5 2\n1 2\n2 3\n"],
    ["edge lines that start with p", "p edge 5 2\np 1 2\np 2 3\n"],
    ["a count of both directions", "p edge 5 4\ne 1 2\ne 2 3\n"],
    ["both directions listed and counted", "p edge 5 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"],
    ["both directions listed, one counted", "p edge 5 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"],
    ["upper case", "C NOTE\nP EDGE 5 2\nE 1 2\nE 2 3\n"],
  ])("%s: nodes come from the header", (_, text) => {
    expect(read("maxcut", text)).toMatchObject({ format: "dimacs", ids: [1, 2, 3, 4, 5], edges: PATH });
  });

  test("node weights", () => {
    expect(solve("mvc", "p edge 3 2\nn 2 2.5\ne 1 2\ne 2 3\n")).toMatchObject({
      solution: [1, 3],
      objective: 2,
    });
  });

  test("a file that was cut short is an error", () => {
    expect(refusal("mvc", "p edge 4 3\ne 1 2\ne 2 3\n")).toMatchObject({ code: "cut-short", line: 3 });
    expect(refusal("mvc", "p edge 4 4\ne 1 2\ne 2 1\n").code).toBe("cut-short");
    expect(refusal("mvc", "p edge 4 2\ne 1 2\ne 2")).toMatchObject({ code: "cut-short", line: 3 });
  });

  test("node 0 is out of range, and a formula is no graph", () => {
    expect(refusal("mvc", "p edge 2 1\ne 0 1\n")).toMatchObject({ code: "invalid-value", line: 2 });
    expect(refusal("mvc", "p cnf 2 1\n1 2 0\n").code).toBe("unsupported-feature");
  });

  test("arcs are one-way in a tour", () => {
    const text = "p sp 3 3\na 1 3 1\na 3 2 1\na 2 1 1\n";
    expect(solve("tsp", text, { start: "1" }).solution).toEqual([1, 3, 2]);
  });
});

describe("Matrix Market", () => {
  const file = (kind, ...rows) =>
    lines(`%%MatrixMarket matrix coordinate ${kind}`, "% note", `3 3 ${rows.length}`, rows);

  test("one % in the banner, and pattern means weight 1", () => {
    expect(read("maxcut", file("pattern symmetric", "1 2", "2 3").slice(1))).toMatchObject({
      format: "mtx",
      edges: PATH,
    });
  });

  test("an edge stored in both directions is one edge", () => {
    expect(solve("maxcut", file("real general", "1 2 2.5", "2 1 2.5", "3 2 1")).objective).toBe(3.5);
  });

  test("directions that differ: fine for a cover, one-way for a tour, refused for a cut", () => {
    const text = file("integer general", "1 2 1", "2 1 9", "2 3 1", "3 2 9", "3 1 1", "1 3 9");
    expect(solve("mvc", text).objective).toBe(2);
    expect(solve("tsp", text, { start: "1" })).toMatchObject({ solution: [1, 2, 3], objective: 3 });
    expect(refusal("maxcut", text).code).toBe("asymmetric-weights");
  });

  test("arrays run by column", () => {
    const text = "%%MatrixMarket matrix array real general\n2 2\n0\n7\n5\n0\n";
    expect(read("tsp", text).matrix).toEqual([
      [0, 5],
      [7, 0],
    ]);
    const symmetric = "%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n1\n0\n";
    expect(read("maxcut", symmetric).edges).toEqual(PATH);
  });

  test("complex, rectangular and cut-short files are refused", () => {
    expect(refusal("mvc", file("complex general", "1 2 1 1")).message).toContain("complex");
    expect(refusal("mvc", file("pattern general", "1 2").replace("3 3", "3 4")).code).toBe("not-square");
    expect(refusal("mvc", file("pattern general", "1 2", "2 3").slice(0, -4)).code).toBe("cut-short");
  });
});

describe("METIS", () => {
  test("a blank line is an isolated node, and a comment is none", () => {
    expect(read("maxcut", "% note\n5 2\n\n3\n% note\n2 5\n\n3\n")).toMatchObject({
      format: "metis",
      ids: [1, 2, 3, 4, 5],
      edges: [
        [2, 3, 1],
        [3, 5, 1],
      ],
    });
  });

  test("isolated nodes at the end survive a trimming editor", () => {
    expect(read("mvc", "5 2\n2\n1 3\n2").ids).toHaveLength(5);
  });

  test.each([
    ["1", "2 3\n1 3 3 2\n2 2", null, [3, 2]],
    ["10", "3 2\n1 1 3\n2 2", [3, 1, 2], [1, 1]],
    ["011", "3 2 3\n1 1 3 3 2\n2 2 2", [3, 1, 2], [3, 2]],
    ["110", "9 3 2\n9 1 1 3\n9 2 2", [3, 1, 2], [1, 1]],
  ])("with fmt %s, weights are not neighbours", (fmt, rows, nodeWeights, [first, second]) => {
    const text = `3 2 ${fmt}\n${rows}\n`;
    expect(read("mvc", text).nodeWeights).toEqual(nodeWeights);
    if (nodeWeights) expect(refusal("maxcut", text).code).toBe("unused-field");
    expect(read("maxcut", text, { ignore: ["weight"] }).edges).toEqual([
      [1, 2, first],
      [2, 3, second],
    ]);
  });

  test("a stray blank line or a lost one is an error", () => {
    expect(refusal("mvc", "4 2\n\n2\n1 3\n2\n", { format: "metis" }).code).toBe("asymmetric-adjacency");
    expect(refusal("mvc", "4 3\n2\n1 3\n").code).toBe("cut-short");
  });
});

describe("edge lists", () => {
  test("ids are labels and come back as written", () => {
    const text = "# note\r\n% note\r\n007\t7\r\n\r\n7  a#b # note\r\n1.0 #x\r\n";
    expect(read("mvc", text)).toMatchObject({ format: "edgelist", ids: ["007", "7", "a#b", "1.0", "#x"] });
  });

  test("ids from 1 make no phantom node 0", () => {
    expect(read("mvc", "1 2\n2 3\n").ids).toEqual(["1", "2", "3"]);
    expect(solve("mvc", "1 2\n2 3\n").solution).toEqual(["2"]);
  });

  test("a remark that names the columns is a remark", () => {
    expect(read("mvc", "# source,target\n1 2\n").format).toBe("edgelist");
    expect(read("mvc", "# FromNodeId\tToNodeId\n1\t2\n").format).toBe("edgelist");
  });

  test("networkx's attribute dictionaries", () => {
    const text = "a b {}\nb c {'colour': 'red', 'weight': -2.5}\n";
    expect(read("maxcut", text).edges).toEqual([
      ["a", "b", 1],
      ["b", "c", -2.5],
    ]);
  });

  test("a table with a header and more columns is read by column name", () => {
    const text = "index src dst trees gain\r\n0 a.com b.com 10 2.5\r\n1 b.com c.com 9 2.25\r\n";
    for (const format of [undefined, "edgelist", "csv"]) {
      expect(read("mvc", text, { format }).edges).toEqual([
        ["a.com", "b.com", 1],
        ["b.com", "c.com", 1],
      ]);
    }
  });

  test("nodes called src and dst are not taken for a header", () => {
    for (const text of ["src dst\nsrc a\n", "src a\nsrc dst\n"]) {
      expect(refusal("mvc", text)).toMatchObject({ code: "ambiguous-format", line: 1 });
      expect(read("mvc", text, { format: "edgelist" }).edges).toHaveLength(2);
    }
  });

  test("a title does not become an edge", () => {
    expect(refusal("mvc", "My graph\n1 2\n2 3\n")).toMatchObject({ code: "unknown-columns", line: 1 });
  });

  test("uneven lines need the format's name", () => {
    expect(refusal("maxcut", "a b\nb c 2\n")).toMatchObject({ code: "uneven-rows", line: 2 });
    expect(read("maxcut", "a b\nb c 2 99\n", { format: "edgelist" }).edges).toEqual([
      ["a", "b", 1],
      ["b", "c", 2],
    ]);
  });
});

describe("OR-Library", () => {
  test("costs first, then each element's sets, with line breaks anywhere", () => {
    expect(read("setcover", " 3 2\n 4\n 5 1 1 2\n1 2 1\n2\n")).toEqual({
      format: "orlib",
      ids: [1, 2],
      sets: [
        [1, 2],
        [2, 3],
      ],
      costs: [4, 5],
    });
  });

  test("the rail layout lists each set with its cost", () => {
    const { format, sets, costs } = read("setcover", "4 2\n5 3 1 2 3\n7 2 3 4\n");
    expect([format, sets.map(String), costs]).toEqual(["rail", ["1,2,3", "3,4"], [5, 7]]);
  });

  test("in a PACE hitting set, each vertex is the set of the lines that it is on", () => {
    const text = "c note\np hs 3 2\n1 2 \nc more\n2 3\n";
    expect(read("setcover", text)).toMatchObject({ format: "hs", ids: [1, 2, 3], sets: [[1], [1, 2], [2]] });
    expect(refusal("setcover", text.slice(0, -4)).code).toBe("cut-short");
    expect(refusal("mvc", text).code).toBe("wrong-format");
  });

  test("an element in no set is named", () => {
    expect(() => solve("setcover", "3 2\n1 1\n1 1\n1 2\n0\n")).toThrow(/(element|covers) 3/i);
  });
});

describe("detection never guesses", () => {
  test("a triangle that is valid in three formats", () => {
    const text = "3 3\n2 3\n1 3\n1 2\n";
    expect(refusal("mvc", text)).toMatchObject({
      code: "ambiguous-format",
      message: expect.stringMatching(/edgelist.*gset.*metis/),
    });
    expect(read("mvc", text, { format: "metis" }).edges).toHaveLength(3);
    expect(read("mvc", text, { format: "edgelist" }).edges).toHaveLength(4);
  });

  test("Gset is valid in one, and cut short in none", () => {
    expect(read("maxcut", "4 2\n1 2 1\n2 3 -1\n")).toMatchObject({ format: "gset", ids: [1, 2, 3, 4] });
    expect(refusal("maxcut", "4 3\n1 2 1\n2 3 -1\n")).toMatchObject({ code: "cut-short", line: 3 });
  });

  test("a first edge between large ids is no header over a limit", () => {
    expect(read("mvc", "90000000 80000000\n1 2\n").format).toBe("edgelist");
  });

  test.each([
    ["no-line-breaks", "1 22 33 4"],
    ["invalid-json", "{not json"],
    ["empty-body", " \n"],
    ["empty-body", "# nothing\n"],
    ["not-utf8", Buffer.from("a b\n", "utf16le")],
    ["not-utf8", Buffer.from("café b\ncafè b\n", "latin1")],
  ])("%s", (code, body) => {
    expect(refusal("mvc", body).code).toBe(code);
  });

  test("a Latin-1 comment does no harm", () => {
    expect(read("mvc", Buffer.from("c by Müller\np edge 3 2\ne 1 2\ne 2 3\n", "latin1")).edges).toEqual(PATH);
  });
});

test.each([" ", ","])("edges between many words, apart by %j, keep their order and weights", (mark) => {
  const edges = Array.from({ length: 9001 }, (_, at) => [
    `w${at}`,
    at % 3 ? `w${(7 * at) % 9500}` : String(at),
    at,
  ]);
  expect(read("maxcut", lines(edges.map((edge) => edge.join(mark)))).edges).toEqual(edges);
});
