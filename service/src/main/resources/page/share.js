// Copies a link or a curl command. Neither ever holds the token.
import { urlOf } from "./api.js";
import { button, dialog, h } from "./dom.js";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function curl(request) {
  const words = ["curl", '-H "Authorization: Bearer $TOKEN"'];
  if (request.method) words.push("-X", request.method);
  words.push(quoted(urlOf(request)));
  if (request.body) words.push("--data-raw", quoted(request.body));
  return words.join(" ");
}

function copyButton(label, text) {
  const control = button(label, copy, "quiet");
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      control.classList.add("done");
      setTimeout(() => control.classList.remove("done"), 1500);
    } catch {
      // Over plain HTTP, a browser gives the clipboard only to a page on localhost.
      const area = h("textarea", { readonly: true, rows: 5, "aria-label": label }, text());
      dialog(label, area);
      area.select();
    }
  }
  return control;
}

export const curlButton = (request) => copyButton("Copy as curl", () => curl(request));

export const linkButton = () => copyButton("Copy link", () => location.href);
