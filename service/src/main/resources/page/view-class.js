// A class's static values and members, once for each loader that defines it.
import { isAdmin, route, send } from "./api.js";
import { askToCall } from "./changes.js";
import { classInput } from "./class-input.js";
import { button, form, h, lines, notice } from "./dom.js";
import { simpleName } from "./format.js";
import { fieldRows, tree } from "./inspector.js";
import { awaiting } from "./problem.js";
import { go, link } from "./router.js";
import { curlButton } from "./share.js";
import { className } from "./values.js";

const members = ({ fields = [], methods = [] }) =>
  [
    ...fields.map((one) => `${one.modifiers} ${simpleName(one.type)} ${one.name}`),
    ...methods.map(
      (one) =>
        `${one.modifiers} ${simpleName(one.returns)} ${one.name}(${one.parameters.map(simpleName).join(", ")})`,
    ),
  ].map((line) => line.trim());

function description(found, request, reload) {
  const chosen = { class: found.class, loader: found.loader };
  const target = { ...chosen, path: route`classes/${found.class}`, static: true };
  const statics = fieldRows(target, found.statics ?? {}, undefined, reload);
  return h(
    "div.halves",
    h(
      "section.card.inspector",
      h("h3", className(found.class)),
      h(
        "p.muted",
        `Loader ${found.loader}`,
        found.superclass && [
          " · extends ",
          link("class", { class: found.superclass }, found.superclass),
        ],
      ),
      h(
        "div.bar",
        button("Refresh", reload),
        isAdmin() && button("Call…", () => askToCall(target, () => {})),
        curlButton(request),
        link("instances", chosen, "Instances"),
      ),
      found.truncated && notice("The static values are cut."),
      statics.length > 0
        ? tree(statics)
        : h(
            "p.muted",
            found.initialized ? "It has no static fields." : "It is not initialized yet.",
          ),
    ),
    h(
      "section.card",
      h("h2", "Members"),
      found.linked ? lines(members(found)) : h("p.muted", "It is not linked yet."),
    ),
  );
}

export function classView(params) {
  const lookUp = form(
    "query",
    (values) => go("class", values),
    classInput(params),
    h("button.plain", "Open"),
  );
  if (!params.class)
    return [lookUp, h("p.empty", "Name a class to see its static fields. That needs no scan.")];
  const request = { path: route`classes/${params.class}`, query: { loader: params.loader } };
  const box = h("div.stack");
  const load = () =>
    awaiting(box, send(request), (reply) => [
      reply.truncated &&
        notice(`${reply.classes.length} of ${reply.count} classes of this name are shown.`),
      reply.classes.map((found) => description(found, request, load)),
    ]);
  return [lookUp, load()];
}
