// Nested rectangles whose areas stand for bytes.
import "./d3-hierarchy.min.js";
import { fill, h } from "./dom.js";

const { hierarchy, treemap: layout } = globalThis.d3;
const LABEL_PIXELS = 20;
const COLOURS = 6;

/**
 * An item is { label, figure, bytes, hint, open(), children, rest }, and its bytes include its children's.
 * `root()` gives the items as they are now. Returns { element, draw }.
 */
export function treemap(root) {
  const element = h("div.treemap");

  function tile(node) {
    const { label, figure, hint, open, rest } = node.data;
    const branch = node.ancestors().at(-2);
    const tone = rest
      ? "rest"
      : `tone-${Math.min(branch.parent.children.indexOf(branch), COLOURS)}`;
    const [width, height] = [node.x1 - node.x0, node.y1 - node.y0];
    // The list beside the map is the keyboard's way in.
    const attributes = {
      type: "button",
      tabindex: -1,
      title: `${hint}\n${figure}`,
      onclick: open,
      disabled: !open,
    };
    const box = h(
      `button.${tone}`,
      attributes,
      width > 48 &&
        height >= LABEL_PIXELS && [
          h("span", label),
          (height >= 2 * LABEL_PIXELS || width > 200) && h("span.figure", figure),
        ],
    );
    Object.assign(box.style, {
      left: `${node.x0}px`,
      top: `${node.y0}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    return box;
  }

  function draw() {
    const own = (item) =>
      item.bytes - (item.children ?? []).reduce((sum, child) => sum + child.bytes, 0);
    const top = layout()
      .size([element.clientWidth, element.clientHeight - 1])
      .paddingInner(2)
      .paddingOuter((node) => (node.depth > 0 ? 3 : 0))
      .paddingTop((node) => (node.depth > 0 ? LABEL_PIXELS : 0))
      .round(true)(hierarchy(root()).sum(own));
    const visible = top
      .descendants()
      .filter((node) => node.depth > 0 && node.x1 - node.x0 > 2 && node.y1 - node.y0 > 2);
    fill(element, visible.map(tile));
  }

  new ResizeObserver(draw).observe(element);
  return { element, draw };
}
