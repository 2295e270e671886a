// The value after each move: high where the first player is better.

import { html, svg } from "./dom";
import { claim, hasModifier } from "./keys";

export interface GraphProps {
  /** From -1 to 1, by the number of moves made. `null` is not yet known. */
  heights: (number | null)[];
  marks: ("?" | "??" | null)[];
  current: number;
  label: string;
  onPick(ply: number): void;
}

/** Pixels that a scrolling finger may drift sideways. */
const SLOP = 16;

/** In percent of the plot. */
const level = (height: number): number => 50 - 44 * height;

/** Fills its host, whose height the caller sets. */
export class Graph {
  private readonly plot = html("div", { class: "graph-plot" });
  private readonly root = html("div", { class: "raion-graph", role: "slider", tabindex: 0 }, this.plot);
  private props: GraphProps | null = null;

  constructor(host: HTMLElement) {
    host.append(this.root);
    // A finger may be about to scroll the page, so it picks only once it is lifted or has moved sideways.
    let pressedAt = 0;
    this.root.onpointerdown = (event) => {
      pressedAt = event.clientX;
      this.root.setPointerCapture(event.pointerId);
    };
    this.root.onpointermove = (event) => {
      const isDragging = this.root.hasPointerCapture(event.pointerId) && Math.abs(event.clientX - pressedAt) > SLOP;
      if (isDragging) this.pickAt(event.clientX);
    };
    this.root.onclick = (event) => this.pickAt(event.clientX);
    this.root.onkeydown = (event) => this.pickByKey(event);
  }

  show(props: GraphProps): void {
    this.props = props;
    const { heights, marks, current } = props;
    const across = (ply: number): number => (100 * ply) / Math.max(this.last, 1);
    const known = heights.flatMap((height, ply) => (height === null ? [] : [{ x: across(ply), y: level(height) }]));
    const points = known.map(({ x, y }) => `${x},${y}`).join(" ");
    const area = `${known[0]?.x ?? 0},50 ${points} ${known.at(-1)?.x ?? 0},50`;
    // A nested picture clips the area to one player's half.
    const half = (side: string, y: number): SVGElement =>
      svg("svg", { y, height: 50, viewBox: `0 ${y} 100 50` }, svg("polygon", { class: `graph-${side}`, points: area }));
    const pin = (kind: string, ply: number, text = ""): HTMLElement =>
      html("span", { class: kind, style: `left:${across(ply)}%;--level:${level(heights[ply] ?? 0)}%` }, text);
    this.plot.replaceChildren(
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        half("first", 0),
        half("second", 50),
        svg("polyline", { class: "graph-curve", points }),
      ),
      html("span", { class: "graph-unknown", style: `left:${this.last > 0 && known.length < heights.length ? (known.at(-1)?.x ?? 0) : 100}%` }),
      pin("graph-cursor", current),
      ...marks.flatMap((mark, ply) => (mark ? [pin(mark === "??" ? "graph-mark grave" : "graph-mark", ply, mark)] : [])),
    );
    Object.assign(this.root, { ariaLabel: props.label, ariaValueMin: 0, ariaValueMax: this.last, ariaValueNow: current });
  }

  private get last(): number {
    return Math.max((this.props?.heights.length ?? 0) - 1, 0);
  }

  private pick(wanted: number): void {
    const ply = Math.max(0, Math.min(this.last, wanted));
    if (ply !== this.props?.current) this.props?.onPick(ply);
  }

  private pickAt(x: number): void {
    const box = this.plot.getBoundingClientRect();
    this.pick(Math.round(((x - box.left) / box.width) * this.last));
  }

  private pickByKey(event: KeyboardEvent): void {
    const ply = this.props?.current ?? 0;
    const keys = { ArrowLeft: ply - 1, ArrowDown: ply - 1, ArrowRight: ply + 1, ArrowUp: ply + 1, Home: 0, End: this.last };
    const wanted = (keys as Record<string, number>)[event.key];
    if (wanted === undefined || hasModifier(event)) return;
    claim(event);
    this.pick(wanted);
  }
}
