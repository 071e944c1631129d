import type { Drawing } from "../messages";
import { svg } from "./dom";
import { type Plan, planFor } from "./layout";
import { cellText, fallbackOf, fallbacks } from "./words";

/** In pixels. */
const gutter = 46;
const arrowHeight = 5;

export type Row = "source" | "result";

/**
 * Draws the operand's lanes above the result's, with a wire for each read. A value keeps the number and the colour of
 * the lane that it came from, unless a run gives it a real value in place of the number.
 * Cells and wires have a `data-lane`; a wire's is the lane that reads.
 */
export function drawDiagram(drawing: Drawing, width: number, height: number): SVGSVGElement {
  const { map, values } = drawing;
  const texts = values ? [...values.before, ...values.after].map(cellText) : [];
  const characters = Math.max(2, ...texts.map(({ length }) => length));
  const plan = planFor(map, width - gutter, height, characters);
  const { layout, stride } = plan;
  const bands = map.sources.length / layout.lanesPerBand;

  const diagram = svg("svg", { width: gutter + layout.width, height: plan.height });
  diagram.style.setProperty("--digits", `${plan.font}px`);
  for (let band = 0; band < bands; band++) {
    const lanes = Array.from({ length: layout.lanesPerBand }, (_, index) => band * layout.lanesPerBand + index);
    const transform = `translate(${gutter} ${band * stride})`;
    diagram.append(svg("g", { transform }, ...drawBand(drawing, plan, lanes)));
  }
  return diagram;
}

function drawBand({ map, values }: Drawing, { layout, heights, isTurned }: Plan, lanes: number[]): SVGElement[] {
  const { x, pitch } = layout;
  const { cell: cellHeight, wire: wireHeight, ruler: rulerHeight } = heights;
  const resultTop = cellHeight + wireHeight;
  const rulerMiddle = resultTop + cellHeight + rulerHeight / 2 + 1;

  function coloured(element: SVGElement, source: number | null): SVGElement {
    if (source !== null) element.style.setProperty("--hue", String(hueOf(source, map.group)));
    return element;
  }

  function cell(row: Row, lane: number, kind: string, text: string): SVGElement {
    const top = row === "source" ? 0 : resultTop;
    const box = { x: x(lane) - pitch / 2 + 1, y: top + 0.5, width: pitch - 2, height: cellHeight - 1, rx: 3 };
    const label = svg("text", { x: x(lane), y: top + cellHeight / 2 }, text);
    if (isTurned) label.setAttribute("transform", `rotate(-90 ${x(lane)} ${top + cellHeight / 2})`);
    return svg("g", { class: `cell ${row} ${kind}`, "data-lane": lane }, svg("rect", box), label);
  }

  function wire(lane: number, source: number): SVGElement {
    const [from, to, end] = [x(source), x(lane), resultTop - arrowHeight];
    // Long wires bend less, or they would merge where they run level.
    const bend = (end - cellHeight) * Math.max(0.5 - Math.abs(to - from) / (12 * wireHeight), 0.12);
    const curve = `M${from} ${cellHeight} C${from} ${cellHeight + bend} ${to} ${end - bend} ${to} ${end}`;
    return svg(
      "g",
      { class: source === lane ? "wire straight" : "wire", "data-lane": lane },
      svg("path", { class: "line", d: curve }),
      svg("path", { class: "head", d: `M${to - 3} ${end} h6 l-3 ${arrowHeight} z` }),
    );
  }

  const caption = (text: string, y: number) => svg("text", { class: "caption", x: -8, y }, text);
  const ruler = [
    caption("lane", rulerMiddle),
    ...lanes.map((lane) => svg("text", { class: "ruler", x: x(lane), y: rulerMiddle }, String(lane))),
  ];
  return [
    caption("source", cellHeight / 2),
    caption("result", resultTop + cellHeight / 2),
    ...(rulerHeight ? ruler : []),
    ...lanes.flatMap((lane) => {
      const source = map.sources[lane] ?? null;
      const fallback = fallbackOf(map, lane);
      const before = values ? cellText(values.before[lane]) : String(lane);
      const after = values && cellText(values.after[lane]);
      return [
        ...(source === null ? [] : [coloured(wire(lane, source), source)]),
        coloured(cell("source", lane, map.sources.includes(lane) ? "" : "unread", before), lane),
        fallback
          ? cell("result", lane, values ? "fallback valued" : "fallback", after ?? fallbacks[fallback].mark)
          : coloured(cell("result", lane, "", after ?? String(source)), source),
      ];
    }),
  ];
}

/** From blue to orange across each group, so that a repeat, a mirror or a rotation shows at a glance. */
function hueOf(lane: number, group: number): number {
  return 265 - (215 * (lane % group)) / Math.max(group - 1, 1);
}
