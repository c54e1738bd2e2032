// Calls and writes. Each is filled in, then shown in full, and sent only once that is confirmed.
//
// A target is { path, class, loader, static }: an object, or a class for its static members.
import { Refusal, route, send } from "./api.js";
import { button, dialog, field, fill, form, h, input } from "./dom.js";
import { simpleName } from "./format.js";
import { awaiting, problemBox } from "./problem.js";
import { curlButton } from "./share.js";
import { inline } from "./values.js";

const JSON_HINT = '5, true, null, "text" or {"id": "…"}';

/** Returns the text itself: parsing it and writing it again would round a long. */
function checkedJson(text) {
  try {
    JSON.parse(text);
    return text;
  } catch {
    throw new Refusal({
      title: "Not JSON",
      detail: `Write values as JSON, such as ${JSON_HINT}. Text needs its quotes.`,
    });
  }
}

/** `plan` turns the form's values into { request, statement }, and `outcome` shows the reply. */
function confirmThenSend({ title, verb, controls, plan, outcome, onDone }) {
  const stage = h("div.stack");
  const entry = form("stack", review, controls, h("div.bar", h("button.plain", "Review…")));
  const box = dialog(title, entry, stage);
  edit();

  function edit() {
    entry.hidden = false;
    fill(stage);
    entry.querySelector("input").focus();
  }

  function review(values) {
    try {
      confirm(plan(values));
    } catch (error) {
      fill(stage, problemBox(error));
    }
  }

  function confirm({ request, statement }) {
    const back = button("Back", edit);
    function run() {
      const result = awaiting(h("div.outcome"), send(request), (reply) => {
        onDone();
        return outcome(reply);
      });
      fill(stage, h("pre", statement), result, h("div.bar", back));
      back.focus();
    }
    entry.hidden = true;
    fill(
      stage,
      h("pre", statement),
      h("p", `This changes the application at ${location.host}. There is no undo.`),
      h("div.bar", back, button(verb, run, "danger"), curlButton(request)),
    );
    back.focus();
  }
}

export function askToWrite(target, name, current, onDone) {
  const subject = `${simpleName(target.class)}.${name}`;
  confirmThenSend({
    title: `Write ${subject}`,
    verb: "Write it",
    controls: [
      h("p", "Now: ", inline(current)),
      field("New value, as JSON", input("value", "", { required: true, placeholder: JSON_HINT })),
    ],
    plan: ({ value }) => ({
      statement: `${subject} = ${value}`,
      request: {
        method: "PUT",
        path: target.path + route`/fields/${name}`,
        query: { loader: target.loader },
        body: `{"value": ${checkedJson(value)}}`,
      },
    }),
    outcome: (reply) => h("p", "Written. It was: ", inline(reply.previous)),
    onDone,
  });
}

function declaredMethods(target) {
  const request = {
    path: route`classes/${target.class}`,
    query: { loader: target.loader, depth: 0 },
  };
  return awaiting(h("div"), send(request), ({ classes }) =>
    h(
      "datalist",
      { id: "methods" },
      (classes[0].methods ?? [])
        .filter(
          (method) =>
            !method.name.startsWith("<") &&
            method.modifiers.includes("static") === Boolean(target.static),
        )
        .map((method) =>
          h(
            "option",
            { value: method.name },
            `(${method.parameters.join(", ")}) → ${method.returns}`,
          ),
        ),
    ),
  );
}

export function askToCall(target, onDone) {
  const subject = simpleName(target.class);
  confirmThenSend({
    title: `Call a method of ${subject}`,
    verb: "Call it",
    controls: [
      field("Method", input("method", "", { required: true, list: "methods" })),
      field(
        "Arguments, as JSON with commas between them",
        input("args", "", { placeholder: JSON_HINT }),
      ),
      field("Signature, if overloads tie", input("signature", "", { placeholder: "int, String" })),
      declaredMethods(target),
    ],
    plan({ method, args, signature }) {
      const overload = signature && `, "signature": ${JSON.stringify(signature)}`;
      return {
        statement: `${subject}.${method}(${args})`,
        request: {
          method: "POST",
          path: `${target.path}/invoke`,
          query: { loader: target.loader },
          body: `{"method": ${JSON.stringify(method.trim())}, "args": ${checkedJson(`[${args}]`)}${overload}}`,
        },
      };
    },
    outcome: (reply) => h("p", "It returned: ", inline(reply.result)),
    onDone,
  });
}
