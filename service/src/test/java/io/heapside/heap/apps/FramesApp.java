package io.heapside.heap.apps;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Stops platform threads in each kind of frame, with objects that nothing else holds. */
public final class FramesApp {
  private static final Random RANDOM = new Random(9);
  private static final Queue<String> LIVE = new ConcurrentLinkedQueue<>();
  private static final Semaphore ARRIVED = new Semaphore(0);
  private static volatile Object sink;
  private static volatile boolean runs = true;

  record Wrapper(Object held) {}

  /** Has no subclass until a frame has been compiled on that assumption. */
  static class Alone {
    void use(Object object) {
      sink = object;
    }
  }

  static final class Company extends Alone {
    @Override
    void use(Object object) {}
  }

  static final class Initializing {
    static {
      Object local = live("initializer");
      rest();
      sink = local;
    }

    private Initializing() {}
  }

  private FramesApp() {}

  /** The arguments are the native library, and whether to mount a virtual thread too. */
  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    sink = List.of(new Wrapper(""), new Alone());
    List<Callable<Object>> holders =
        List.of(
            () -> amongNumbers(1L << 35, 0.5),
            () -> keep(1.5, live("operand"), 7L, restAndGive()),
            () -> afterSwitches(RANDOM.nextInt(3)),
            FramesApp::inHandler,
            FramesApp::besideStaleSlot,
            FramesApp::inMonitor,
            FramesApp::scalarReplaced,
            FramesApp::whileRunning,
            FramesApp::throughMethodHandle,
            () -> deoptimized(new Alone()),
            () -> Class.forName(Initializing.class.getName()),
            FramesApp::asNativeArgument,
            FramesApp::inNativeReferences);
    for (Callable<Object> holder : holders) {
      start(false, holder);
    }
    if (Boolean.parseBoolean(args[1])) {
      start(true, FramesApp::whileRunning);
    }
    sink = Class.forName(FramesApp.class.getName() + "$Company");
    System.out.println("holding " + String.join(",", LIVE));
    System.in.read();
  }

  private static void start(boolean virtual, Callable<Object> holder) throws Exception {
    Holders.start(virtual, new FutureTask<>(holder));
    ARRIVED.acquire();
  }

  private static Object live(String holder) {
    if (!holder.equals("dead")) {
      LIVE.add(holder);
    }
    return new Held(holder, Cell.randomGraph(RANDOM, 20 + RANDOM.nextInt(200)));
  }

  private static void arrive() {
    ARRIVED.release();
  }

  private static void rest() {
    arrive();
    while (runs) {
      LockSupport.park();
    }
  }

  private static int restAndGive() {
    rest();
    return 1;
  }

  private static Object keep(double first, Object object, long third, int fourth) {
    return List.of(first, object, third, fourth);
  }

  private static Object amongNumbers(long wide, double alsoWide) {
    long[] numbers = {wide};
    Object local = live("local");
    long copy = numbers[0]++;
    return keep(alsoWide, local, copy, restAndGive());
  }

  private static Object afterSwitches(int choice) {
    Object local =
        switch (choice) {
          case 0, 1, 2 -> live("afterSwitches");
          default -> null;
        };
    String label =
        switch (choice * 1000) {
          case 1000 -> "one" + choice;
          case 2000 -> String.class.getName();
          default -> new int[2][3].length + "";
        };
    rest();
    return List.of(local, label);
  }

  private static Object inHandler() {
    Object local = live("inHandler");
    try {
      return Integer.parseInt("no number");
    } catch (NumberFormatException e) {
      rest();
      return local;
    }
  }

  /** After the loop its variable is still in its slot, but is no longer a reference to the JVM. */
  private static Object besideStaleSlot() {
    for (int i = 0; i < LIVE.size() && i < 1; i++) {
      Object stale = live("dead");
      sink = stale.getClass();
    }
    return restAndGive();
  }

  private static Object inMonitor() {
    synchronized (live("monitor")) {
      return restAndGive();
    }
  }

  private static Object scalarReplaced() {
    Wrapper wrapper = new Wrapper(live("scalarReplaced"));
    rest();
    return wrapper.held();
  }

  /** Stopped at a poll, where compiled code has the object in a register. */
  private static Object whileRunning() {
    Object local = live("running");
    arrive();
    while (runs) {
      Thread.onSpinWait();
    }
    return local;
  }

  private static Object throughMethodHandle() {
    try {
      MethodType type = MethodType.methodType(Object.class, Object.class);
      return MethodHandles.lookup()
          .findStatic(FramesApp.class, "restWith", type)
          .invoke(live("methodHandle"));
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("UnusedMethod")
  private static Object restWith(Object argument) {
    rest();
    return argument;
  }

  private static Object deoptimized(Alone alone) {
    Object local = live("deoptimized");
    rest();
    alone.use(local);
    return alone;
  }

  private static Object asNativeArgument() {
    holdArgument(1, 2, live("nativeArgument"));
    return null;
  }

  private static Object inNativeReferences() {
    holdInReferences();
    return null;
  }

  private static native void holdArgument(long before, double also, Object argument);

  private static native void holdInReferences();
}
