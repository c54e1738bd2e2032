// Asks for the token.
import { resume, signIn } from "./api.js";
import { field, fill, form, h } from "./dom.js";
import { problemBox } from "./problem.js";

/** Resolves once this tab has a token that Heapside accepts. */
export async function signedIn() {
  const refusal = h("div");
  const report = (error) => void fill(refusal, problemBox(error));
  if (await resume().catch(report)) return;
  // It has no name, so no submission of the form could carry it.
  const token = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "\\s*[!-~]+\\s*",
    title: "ASCII with no spaces",
  });
  await new Promise((resolve) => {
    const prompt = form(
      "card.stack.sign-in",
      () => signIn(token.value.trim()).then(resolve, report),
      h("h1.brand", "Heapside"),
      field(`Token for ${location.host}`, token),
      h("button.plain", "Sign in"),
      refusal,
      h(
        "p.muted",
        "Heapside's line on the application's standard error says where the read token is. Only this tab keeps it.",
      ),
    );
    fill(document.body, prompt);
    token.focus();
  });
}
