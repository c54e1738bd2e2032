// A box for a class's name, which suggests loaded classes.
import { send } from "./api.js";
import { field, fill, h, input } from "./dom.js";

const SETTLE_MILLIS = 250;

/** `params` may narrow its class by loader and subclasses. That holds until the name changes. */
export function classInput(params) {
  const choices = h("datalist", { id: "classes" });
  const narrowing = h(
    "span",
    ["loader", "subclasses"].map(
      (name) => params[name] && input(name, params[name], { type: "hidden" }),
    ),
    params.loader && ` · loader ${params.loader}`,
    params.subclasses === "false" && " · no subclasses",
  );
  const box = input("class", params.class, {
    required: true,
    list: "classes",
    placeholder: "Session",
    oninput,
  });
  let timer;

  function oninput() {
    fill(narrowing);
    clearTimeout(timer);
    if (box.value.length > 1) timer = setTimeout(suggest, SETTLE_MILLIS);
  }

  async function suggest() {
    // A refusal shows when the form is sent.
    const reply = await send({ path: "classes", query: { match: box.value, limit: 30 } }).catch(
      () => ({ classes: [] }),
    );
    fill(
      choices,
      reply.classes.map((found) => h("option", { value: found.class })),
    );
  }

  const label = field(["Class", narrowing], box, "field.wide");
  // A label otherwise stands for its first control, which may be a hidden one.
  label.htmlFor = box.id = "class";
  return [label, choices];
}
