import type { Drawing } from "../messages";
import type { Row } from "./diagram";
import { describeResult, describeSource, readersOf } from "./words";

/** Lets the pointer or the arrow keys single out one lane's wires. `say` gets them in words, or nothing. */
export function makeInspectable(
  diagram: SVGSVGElement,
  { map, values }: Drawing,
  say: (sentence?: string) => void,
): void {
  let current: { row: Row; lane: number } | undefined;

  function select(selected: typeof current): void {
    current = selected;
    diagram.classList.toggle("inspecting", selected !== undefined);
    for (const element of diagram.querySelectorAll(".lit")) element.classList.remove("lit");
    if (selected) trace(selected.row, selected.lane);
    else say();
  }

  function trace(row: Row, lane: number): void {
    light(".source", row === "source" ? lane : map.sources[lane]);
    for (const reader of row === "source" ? readersOf(map, lane) : [lane]) light(":is(.result, .wire)", reader);
    const sentence = row === "source" ? describeSource(map, lane) : describeResult(map, lane);
    const value = (row === "source" ? values?.before : values?.after)?.[lane];
    say(value ? `${sentence} The value is ${value}.` : sentence);
  }

  function light(kind: string, lane: number | null | undefined): void {
    for (const element of diagram.querySelectorAll(`${kind}[data-lane="${lane}"]`)) element.classList.add("lit");
  }

  diagram.setAttribute("tabindex", "0");
  diagram.setAttribute("role", "application");
  diagram.setAttribute("aria-label", "Lanes. The arrow keys move from lane to lane.");
  diagram.addEventListener("pointerover", ({ target }) => {
    const cell = (target as Element).closest<SVGElement>(".cell");
    // Between cells the trace stays, or it would flicker along a row.
    if (cell) select({ row: cell.classList.contains("source") ? "source" : "result", lane: Number(cell.dataset.lane) });
  });
  diagram.addEventListener("pointerleave", () => select(undefined));
  diagram.addEventListener("blur", () => select(undefined));
  diagram.addEventListener("keydown", (event) => {
    const { row, lane } = current ?? { row: "result", lane: 0 };
    const step = current ? 1 : 0;
    const count = map.sources.length;
    if (event.key === "ArrowLeft") select({ row, lane: (lane + count - step) % count });
    else if (event.key === "ArrowRight") select({ row, lane: (lane + step) % count });
    else if (event.key === "ArrowUp") select({ row: "source", lane });
    else if (event.key === "ArrowDown") select({ row: "result", lane });
    else return;
    event.preventDefault();
    diagram.querySelector(`.${current?.row}.lit`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
