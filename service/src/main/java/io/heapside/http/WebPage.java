package io.heapside.http;

import io.heapside.base.Problem;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the web page's static files from the jar. They hold nothing of the JVM. */
final class WebPage {
  private static final String FOLDER = "/page/";
  private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]+\\.(\\w+)");
  private static final Map<String, String> TYPES =
      Map.of(
          "js", "text/javascript;charset=utf-8",
          "css", "text/css;charset=utf-8",
          "svg", "image/svg+xml");

  /** With no Trusted Types policy allowed, the browser refuses to turn any string into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private WebPage() {}

  static void index(Call call) throws IOException {
    send(call, "text/html;charset=utf-8", "index.html");
  }

  static void file(Call call) throws IOException {
    String name = call.path("file");
    Matcher parts = FILE_NAME.matcher(name);
    String type = parts.matches() ? TYPES.get(parts.group(1)) : null;
    if (type == null || WebPage.class.getResource(FOLDER + name) == null) {
      throw new Problem(Problem.Kind.NOT_FOUND, "The web page has no such file. It starts at /.");
    }
    send(call, type, name);
  }

  private static void send(Call call, String type, String name) throws IOException {
    call.header("Content-Security-Policy", POLICY)
        .header("Referrer-Policy", "no-referrer")
        .resource(type, FOLDER + name);
  }
}
