package io.heapside.http;

import io.heapside.base.Log;
import io.heapside.base.Problem;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The one line that an admin request leaves on standard error. It is written before the action
 * runs, so that one which ends the JVM is on record too. It holds names and ids, never a value.
 */
final class Audit {
  private static final int MAX_REQUEST_LENGTH = 300;

  @FunctionalInterface
  interface Audited {
    void handle(Call call, Audit audit) throws IOException;
  }

  private final AtomicBoolean written = new AtomicBoolean();
  private final String request;

  private Audit(Call call) {
    String line = call.describe();
    request = line.substring(0, Math.min(line.length(), MAX_REQUEST_LENGTH));
  }

  /** Records a request that the handler refuses, unless it has recorded its action already. */
  static Route.Handler of(Audited handler) {
    return call -> {
      Audit audit = new Audit(call);
      try {
        handler.handle(call, audit);
      } catch (Problem refusal) {
        audit.write("refused with " + refusal.kind().status());
        throw refusal;
      } finally {
        audit.write("failed");
      }
    };
  }

  /** May be called from any thread. */
  void write(String action) {
    if (written.compareAndSet(false, true)) {
      Log.line("audit: " + request + " " + action);
    }
  }
}
