// A chart for each watch and each watched class.
import { chart } from "./chart.js";
import { badge, card, fill, h, notice } from "./dom.js";
import { MAX_DRAWN, points } from "./samples.js";

const TONES = { ok: "good", pending: "neutral", failed: "bad" };
const FIGURE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
const MARK = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

const located = ({ detail, origin }) =>
  /line \d+\)\.$/.test(detail) ? detail : `${detail} It is defined ${origin}.`;

function watchCard(title) {
  const [state, remarks, figure] = [h("span"), h("div"), h("div")];
  let drawn, drawnNames;
  return {
    element: card([title, state], remarks, figure),
    destroy: () => drawn?.destroy(),
    update(watch) {
      const names = [...points.at(-1).watches.get(title).keys()];
      fill(state, badge(TONES[watch.state] ?? "warn", watch.state));
      fill(
        remarks,
        watch.detail && notice(located(watch)),
        watch.series?.length > MAX_DRAWN &&
          notice(`${MAX_DRAWN} of ${watch.series.length} series are drawn. /watches has all.`),
      );
      if (JSON.stringify(names) === drawnNames) return drawn?.update();
      drawn?.destroy();
      drawnNames = JSON.stringify(names);
      const lines = names.map((name) => ({
        label: name || "value",
        read: (point) => point.watches.get(title)?.get(name),
      }));
      drawn =
        names.length > 0 ? chart(lines, { format: FIGURE.format, mark: MARK.format }) : undefined;
      fill(figure, drawn?.element ?? h("p.empty", "No values."));
    },
  };
}

/** Returns the function that shows a reply of /watches, as cards at the end of `grid`. */
export function watchCards(grid, signal) {
  const cards = new Map();
  signal.addEventListener("abort", () => cards.forEach((shown) => shown.destroy()));
  return ({ watches, classes }) => {
    const titled = [
      ...watches.map((watch) => [watch.name, watch]),
      ...classes.map((one) => [`Live ${one.class}`, one]),
    ];
    for (const [title, watch] of titled) {
      if (!cards.has(title)) grid.append(cards.set(title, watchCard(title)).get(title).element);
      cards.get(title).update(watch);
    }
  };
}
