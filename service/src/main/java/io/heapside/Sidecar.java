package io.heapside;

import io.heapside.base.Log;
import io.heapside.cli.Service;
import io.heapside.cli.attach.Endpoint;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import io.heapside.heap.Heap;
import io.heapside.http.CallHandlers;
import io.heapside.http.Handlers;
import io.heapside.http.HealthHandlers;
import io.heapside.http.HeapHandlers;
import io.heapside.http.HttpServer;
import io.heapside.http.JvmHandlers;
import io.heapside.http.LifetimeHandlers;
import io.heapside.http.NativeHandlers;
import io.heapside.http.ObjectHandlers;
import io.heapside.http.ProbeStandIn;
import io.heapside.http.ReadToken;
import io.heapside.http.RetentionHandlers;
import io.heapside.http.ScanLogHandlers;
import io.heapside.http.ServiceHandlers;
import io.heapside.http.ThreadHandlers;
import io.heapside.http.Tokens;
import io.heapside.http.WatchHandlers;
import io.heapside.jni.NativeLibrary;
import io.heapside.monitor.Monitor;
import io.heapside.monitor.jvm.Flags;
import io.heapside.object.Inspector;
import io.heapside.object.call.Holds;
import io.heapside.object.model.SecretNames;
import io.heapside.query.Queries;
import io.heapside.retention.Analyses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** A running Heapside: creates every part, and closes them in the reverse order. */
final class Sidecar implements Service, AutoCloseable {
  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private final ReadToken readToken;
  private final Inspector inspector;
  private final HttpServer server;

  /** Returns once the port is open. A failure leaves nothing behind. */
  Sidecar(Options options) {
    try {
      readToken = own(new ReadToken(options, System.getenv()));
      Tokens tokens = new Tokens(readToken, options);
      loadLibrary(options);
      SecretNames secrets =
          new SecretNames(options.mask().orElse(null), options.unmask().orElse(null));
      inspector = new Inspector(secrets);
      Heap heap = own(new Heap(options, inspector.loaders()));
      Analyses analyses = own(new Analyses(heap.graphs(), inspector, options.keepAnalysis()));
      Holds holds = own(new Holds(inspector.handles()));
      Monitor monitor = own(new Monitor(options, heap, inspector));
      Handlers handlers =
          new Handlers(
              new ServiceHandlers(),
              new HealthHandlers(monitor.health()),
              new JvmHandlers(heap, new Flags(secrets), options),
              new WatchHandlers(monitor.watches(), monitor.metrics()),
              new ThreadHandlers(inspector.handles()),
              new ObjectHandlers(inspector),
              own(new CallHandlers(inspector, holds)),
              new LifetimeHandlers(inspector.handles(), holds),
              new NativeHandlers(inspector, heap.globalReferences(), options),
              new HeapHandlers(
                  heap, own(new Queries(heap, inspector.model())), analyses, inspector, options),
              new RetentionHandlers(analyses, inspector, options),
              new ScanLogHandlers(heap.log()));
      server = own(new HttpServer(options, tokens, handlers));
      own(ProbeStandIn.of(server, monitor.health()));
      if (options.probePort().isPresent()) {
        HttpServer probes = own(HttpServer.forProbes(options.probePort().get(), tokens, handlers));
        own(ProbeStandIn.of(probes, monitor.health()));
        Log.line("probes and metrics are on " + probes.url());
      }
      monitor.start();
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    String source = readToken.file().map(Path::toString).orElse("$" + Options.TOKEN_VARIABLE);
    Log.line("listening on " + server.url() + " with the read token in " + source);
  }

  /** Health, metrics and threads do without it. */
  private static void loadLibrary(Options options) {
    try {
      NativeLibrary.load(options.workDir());
    } catch (SetupException e) {
      Log.line("the heap routes are off: " + e.getMessage());
    }
  }

  @Override
  public Endpoint endpoint() {
    return new Endpoint(
        server.url(),
        readToken.file().map(Sidecar::withoutLinkedDirectories),
        readToken.isGenerated(),
        Optional.ofNullable(NativeLibrary.absence()));
  }

  /** From outside a container, a link such as /var/run would lead out of it again. */
  private static String withoutLinkedDirectories(Path file) {
    try {
      return file.resolveSibling(".").toRealPath().resolve(file.getFileName()).toString();
    } catch (IOException e) {
      return file.toString();
    }
  }

  @Override
  public String idOf(Object object) {
    return inspector.handles().idOf(object);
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
