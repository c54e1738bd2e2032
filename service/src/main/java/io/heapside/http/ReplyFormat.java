package io.heapside.http;

import io.heapside.config.Syntax;
import java.util.Locale;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** The forms in which a list can be had. */
enum ReplyFormat {
  JSON,
  TEXT,
  CSV;

  /** The parameter {@code format}, or else the type that the caller accepts most, or else JSON. */
  static ReplyFormat of(Call call) {
    call.header("Vary", "Accept");
    return call.query("format", Syntax.choice(ReplyFormat.class)).orElseGet(() -> accepted(call));
  }

  private static ReplyFormat accepted(Call call) {
    QuotedQualityCSV bestFirst = new QuotedQualityCSV();
    call.requestHeaders("Accept").forEach(bestFirst::addValue);
    for (String range : bestFirst) {
      ReplyFormat format =
          switch (HttpField.stripParameters(range).toLowerCase(Locale.ROOT)) {
            case "application/json", "application/*", "*/*" -> JSON;
            case "text/plain", "text/*" -> TEXT;
            case "text/csv" -> CSV;
            default -> null;
          };
      if (format != null) {
        return format;
      }
    }
    return JSON;
  }
}
