package io.heapside;

import io.heapside.base.Log;
import io.heapside.config.Options;
import io.heapside.heap.Heap;
import io.heapside.http.Handlers;
import io.heapside.http.HeapHandlers;
import io.heapside.http.HttpServer;
import io.heapside.http.ObjectHandlers;
import io.heapside.http.ReadToken;
import io.heapside.http.ScanLogHandlers;
import io.heapside.http.ServiceHandlers;
import io.heapside.http.Tokens;
import io.heapside.jni.NativeLibrary;
import io.heapside.object.Inspector;
import io.heapside.object.model.SecretNames;
import java.util.ArrayDeque;
import java.util.Deque;

/** A running Heapside: creates every part, and closes them in the reverse order. */
final class Sidecar implements AutoCloseable {
  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private final ReadToken readToken;
  private final HttpServer server;

  /** Returns once the port is open. A failure leaves nothing behind. */
  Sidecar(Options options) {
    try {
      readToken = own(new ReadToken(options, System.getenv()));
      Tokens tokens = new Tokens(readToken, options);
      NativeLibrary.load(options.workDir());
      Inspector inspector =
          new Inspector(
              new SecretNames(options.mask().orElse(null), options.unmask().orElse(null)));
      Heap heap = own(new Heap(options, inspector.loaders()));
      Handlers handlers =
          new Handlers(
              new ServiceHandlers(),
              new ObjectHandlers(inspector),
              new HeapHandlers(heap, inspector, options),
              new ScanLogHandlers(heap.log()));
      server = own(new HttpServer(options, tokens, handlers));
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    Log.line("listening on " + server.url() + " with the read token in " + readToken.source());
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  @Override
  public synchronized void close() {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        Log.line("could not stop cleanly: " + e);
      }
    }
  }
}
