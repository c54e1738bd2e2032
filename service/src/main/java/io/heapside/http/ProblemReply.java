package io.heapside.http;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.base.Log;
import io.heapside.base.Problem;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** The body of an RFC 9457 reply. */
record ProblemReply(int status, String detail, Map<String, Object> extensions)
    implements Json.Content {
  static final String CONTENT_TYPE = "application/problem+json";

  /** An unexpected exception's message may quote the heap, so it is neither sent nor logged. */
  static ProblemReply of(Throwable failure) {
    if (failure instanceof Problem problem) {
      return new ProblemReply(problem.kind().status(), problem.detail(), problem.extensions());
    }
    if (failure instanceof OutOfMemoryError) {
      return new ProblemReply(
          503, "The JVM has no memory left for this reply. Ask for less, or try again.", Map.of());
    }
    String type = failure.getClass().getName();
    Log.line(
        "a request failed with "
            + type
            + " at "
            + Arrays.stream(failure.getStackTrace()).limit(8).toList());
    return new ProblemReply(
        500,
        "Heapside failed with "
            + type
            + ". Please report this, with the line on the application's standard error.",
        Map.of());
  }

  @Override
  public void writeTo(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("title", HttpStatus.getMessage(status));
    json.writeNumberField("status", status);
    json.writeStringField("detail", detail);
    for (Map.Entry<String, Object> extension : extensions.entrySet()) {
      json.writeObjectField(extension.getKey(), extension.getValue());
    }
    json.writeEndObject();
  }
}
