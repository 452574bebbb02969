// What the tab draws on the GM's map: heat, ways through, and hazards or tokens in place of the game's own.
import { centre } from "../table/cells.js";
import { line, mark, tint } from "../table/marks.js";
import { data, hold } from "../table/screen.js";

const COLOURS = { went: "#e8590c", fell: "#c1121f" };

// With nothing, it clears the map. It gives the most in one cell.
export function draw(drawing = {}, heat = "went") {
  if (!data.map) return 0;
  const cells = drawing[heat] ?? [];
  const most = cells.reduce((most, [, count]) => Math.max(most, count), 0);
  tint("heat", cells.map(([cell, count]) => ({ cell, colour: COLOURS[heat], opacity: 0.08 + 0.72 * Math.sqrt(count / most) })));
  const ways = (drawing.ways ?? []).map((way) => way.map(centre));
  mark("ways", ...ways.flatMap((points, number) => (points.length ? [line(points, `way way-${number}`)] : [])));
  hold(drawing.parts);
  return most;
}

export const drawingIn = (element) => JSON.parse(element?.dataset.drawing ?? "{}");
