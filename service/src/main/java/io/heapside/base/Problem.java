package io.heapside.base;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A request that cannot be served. The message reaches the caller as the {@code detail} of an RFC
 * 9457 reply, so it names the cause and the remedy, and holds no value from the heap.
 */
public final class Problem extends RuntimeException {
  /** The kinds of failure, each with its HTTP status. */
  public enum Kind {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    CONFLICT(409),
    GONE(410),
    TOO_LARGE(413),
    UNPROCESSABLE(422),
    TOO_MANY_REQUESTS(429),
    UNAVAILABLE(503),
    TIMED_OUT(504);

    private final int status;

    Kind(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  /** The extension that also becomes the {@code Retry-After} header. */
  public static final String RETRY_AFTER_SECONDS = "retryAfterSeconds";

  private final Kind kind;
  private final String detail;
  private final Map<String, Object> extensions = new LinkedHashMap<>();

  public Problem(Kind kind, String detail) {
    super(detail, null, false, false);
    this.kind = kind;
    this.detail = detail;
  }

  /** Adds a member to the reply, for what a program would otherwise parse out of the detail. */
  public Problem with(String name, Object value) {
    extensions.put(name, value);
    return this;
  }

  public Kind kind() {
    return kind;
  }

  public String detail() {
    return detail;
  }

  public Map<String, Object> extensions() {
    return Collections.unmodifiableMap(extensions);
  }
}
