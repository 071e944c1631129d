// The page of the Lanes panel.

import type { Drawing, LaneMap, PanelEvent, PanelState, WaveSize } from "../messages";
import { drawDiagram } from "./diagram";
import { html } from "./dom";
import { makeInspectable } from "./inspect";
import { fallbackOf, fallbacks } from "./words";

declare function acquireVsCodeApi(): { postMessage(event: PanelEvent): void };

const extension = acquireVsCodeApi();
const invitation =
  "Put the cursor on an op that moves values between lanes, such as amdgpu.dpp, or gpu.shuffle with constants.";
const hint = "Point at a lane to trace it.";

const summary = html("h1", {});
const code = html("code", {});
const place = html("span", { class: "place" });
const link = html("button", { class: "op", title: "Go to this op" }, place, code);
const waveButtons = ([undefined, 32, 64] as const).map((size) => ({ size, button: waveButton(size) }));
const switcher = html("div", { class: "switch", role: "group", "aria-label": "Wave size" });
const canvas = html("main", {});
const status = html("span", { role: "status" });
const legend = html("span", { class: "legend" });

let state: PanelState = {};

function waveButton(size: WaveSize | undefined): HTMLElement {
  const button = size
    ? html("button", {}, `wave${size}`)
    : html("button", { title: "The chip's wave size, or 64 with no chip" }, "auto");
  button.addEventListener("click", () => extension.postMessage({ type: "waveSize", size }));
  return button;
}

function render(): void {
  const { drawing, problem, chosenWaveSize } = state;
  document.documentElement.classList.toggle("empty", !drawing);
  document.documentElement.classList.toggle("stale", Boolean(drawing && problem));
  for (const { size, button } of waveButtons) button.setAttribute("aria-pressed", String(size === chosenWaveSize));
  if (drawing) show(drawing, problem);
  else canvas.replaceChildren(html("p", {}, problem ?? invitation));
}

function show(drawing: Drawing, problem: string | undefined): void {
  const { map, values } = drawing;
  summary.textContent = map.summary.charAt(0).toUpperCase() + map.summary.slice(1);
  code.textContent = drawing.code;
  place.textContent = drawing.place;
  legend.replaceChildren(...(values ? ["Values of the run, in its first wave"] : legendOf(map)));
  const say = (sentence?: string) => {
    status.textContent = problem ? `Out of date: ${problem}` : (sentence ?? hint);
    status.classList.toggle("hint", !problem && !sentence);
  };
  say();

  const diagram = drawDiagram(drawing, canvas.clientWidth, canvas.clientHeight);
  makeInspectable(diagram, drawing, say);
  canvas.replaceChildren(diagram);
}

function legendOf(map: LaneMap): HTMLElement[] {
  const used = new Set(map.sources.flatMap((_, lane) => fallbackOf(map, lane) ?? []));
  return [...used].map((kind) => html("span", {}, html("b", {}, fallbacks[kind].mark), fallbacks[kind].meaning));
}

switcher.append(...waveButtons.map(({ button }) => button));
link.addEventListener("click", () => extension.postMessage({ type: "reveal" }));
document.body.append(
  html("header", {}, html("div", { class: "title" }, summary, link), switcher),
  canvas,
  html("footer", {}, status, legend),
);

window.addEventListener("message", ({ data }: MessageEvent<PanelState>) => {
  // Most moves of the cursor change nothing.
  if (JSON.stringify(data) === JSON.stringify(state)) return;
  state = data;
  render();
});
new ResizeObserver(render).observe(canvas, { box: "border-box" });
render();
extension.postMessage({ type: "ready" });
