package io.heapside.base;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The only kind of thread that Heapside runs on. It is a daemon, so the host can exit, and outside
 * main's group. Its class belongs to Heapside's loader, which is how a scan knows to ignore its
 * stack and its thread locals.
 */
public final class SidecarThread extends Thread {
  public SidecarThread(String name, Runnable work) {
    super(PlainThreads.systemGroup(), work, "heapside-" + name, 0, false);
    setDaemon(true);
    setContextClassLoader(SidecarThread.class.getClassLoader());
    // The host's default handler may well call System.exit.
    setUncaughtExceptionHandler((thread, e) -> Log.line(thread.getName() + " failed: " + e));
  }

  public static ThreadFactory factory(String name) {
    AtomicInteger started = new AtomicInteger();
    return work -> new SidecarThread(name + "-" + started.incrementAndGet(), work);
  }
}
