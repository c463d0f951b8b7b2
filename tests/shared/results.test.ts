import Papa from "papaparse";
import { expect, test } from "vitest";
import { service } from "../apps/api/service.ts";

const STORES = `id,Latitude,Longitude,Postcode,Note,stop
Harbour,38.700,-9.140,01100,=1+1,a
Hill,38.750,-9.100,1200,"Ring, then wait",b
Market,38.720,-9.200,1300,,c
`;

const ask = (query, body = STORES, problem = "tsp") => service().post(body, {}, `/solve/${problem}?${query}`);

test("a table has the route's columns, then the caller's, and its text stays text", async () => {
  const response = await ask("output=csv&start=Harbour");
  expect(response.headers.get("Content-Type")).toBe("text/csv; charset=utf-8");
  const { data, meta } = Papa.parse(await response.text(), { header: true, skipEmptyLines: true });
  expect(meta.fields.slice(0, 2)).toEqual(["stop", "id"]);
  expect(meta.fields.slice(-5)).toEqual(["Latitude", "Longitude", "Postcode", "Note", "stop (as sent)"]);
  expect(data[0]).toMatchObject({
    stop: "1",
    id: "Harbour",
    Longitude: "-9.14",
    Postcode: "'01100",
    Note: "'=1+1",
  });
  expect(data.find(({ id }) => id === "Hill")).toMatchObject({ Postcode: "1200", Note: "Ring, then wait" });
});

test("a map has the closed tour and its stops, longitude first", async () => {
  const response = await ask("output=geojson&start=Harbour");
  expect(response.headers.get("Content-Type")).toBe("application/geo+json");
  const [line, ...points] = (await response.json()).features;
  const harbour = [-9.14, 38.7];
  expect(line.geometry.coordinates).toEqual([harbour, expect.any(Array), expect.any(Array), harbour]);
  expect(points[0]).toMatchObject({
    geometry: { type: "Point", coordinates: harbour },
    properties: { id: "Harbour", Postcode: "01100" },
  });
});

test("a map of an instance without positions is refused", async () => {
  const response = await ask("output=geojson", '{"edges": [[1, 2]]}', "mvc");
  expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringContaining("latitudes") });
});
