package io.heapside.http;

import io.heapside.base.ExitHook;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SelectorManager;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's exit waits 300 ms for any thread in native code, a daemon in {@code epoll_wait}
 * included. So once shutdown begins, this connector polls instead. It goes on serving, since a
 * shutdown that hangs is worth a look.
 */
final class PromptExitConnector extends ServerConnector {
  private static final long POLL_NANOS = 2_000_000;

  /** Each serves cheap requests itself, one at a time. One of them also accepts. */
  private static final int SELECTORS = 2;

  private volatile boolean retired;

  PromptExitConnector(Server server, ConnectionFactory protocol) {
    super(server, 0, SELECTORS, protocol);
  }

  /** Stops accepting for good, so that no connection goes to a selector that has died. */
  void retire() {
    retired = true;
    // At once and from here: a successor cannot open a socket that has a valid key.
    for (ManagedSelector each : getSelectorManager().getBeans(ManagedSelector.class)) {
      Selector selector = each.getSelector();
      SelectionKey key =
          selector == null ? null : ((SelectableChannel) getTransport()).keyFor(selector);
      if (key != null) {
        key.cancel();
      }
    }
  }

  @Override
  public void setAccepting(boolean accepting) {
    super.setAccepting(accepting && !retired);
  }

  @Override
  protected SelectorManager newSelectorManager(Executor executor, Scheduler scheduler, int count) {
    return new ServerConnectorManager(executor, scheduler, count) {
      @Override
      protected ManagedSelector newSelector(int id) {
        return new PollingAtExit(this, id);
      }
    };
  }

  private static final class PollingAtExit extends ManagedSelector {
    private volatile boolean exiting;
    private @Nullable ExitHook hook;

    PollingAtExit(SelectorManager manager, int id) {
      super(manager, id);
    }

    @Override
    protected void doStart() throws Exception {
      super.doStart();
      hook =
          new ExitHook(
              () -> {
                exiting = true;
                submit(selector -> {});
              });
    }

    @Override
    protected void doStop() throws Exception {
      if (hook != null) {
        hook.close();
      }
      super.doStop();
    }

    @Override
    protected int nioSelect(Selector selector, boolean now) throws IOException {
      if (!exiting) {
        return super.nioSelect(selector, now);
      }
      LockSupport.parkNanos(POLL_NANOS);
      return selector.selectNow();
    }
  }
}
