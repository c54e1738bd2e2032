package io.heapside.heap.apps;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Holds a random graph in every way that keeps it alive, and in every way that does not. */
@SuppressWarnings("ReachabilityFenceUsage")
final class Holders {
  /** Defined again by other loaders. */
  public static final class Plugin implements Consumer<Object> {
    @SuppressWarnings("unused")
    private static Object held;

    @Override
    public void accept(Object object) {
      held = object;
    }
  }

  /** Its constants shift the index by which JVMTI names the referent. */
  interface Constants {
    Object ONE = new Object();
    Object TWO = new Object();
  }

  static final class KeepingReference extends WeakReference<Object> implements Constants {
    final Object kept;

    KeepingReference(Object referent, Object kept) {
      super(referent);
      this.kept = kept;
    }
  }

  static final class Finalizable {
    final Object held;

    Finalizable(Object held) {
      this.held = held;
    }

    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize"})
    protected void finalize() {
      Reference.reachabilityFence(held);
    }
  }

  private static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
  private static final List<Object> STATIC = new ArrayList<>();
  private static volatile Thread parking;

  private final Random random;
  private final List<String> live = new ArrayList<>();

  Holders(Random random) {
    this.random = random;
  }

  /** Returns the names of the holders whose objects are alive. */
  List<String> fill() throws Exception {
    STATIC.add(live("static"));
    LOCAL.set(live("threadLocal"));
    holdInJniGlobal(live("jniGlobal"));
    Held captured = live("lambda");
    STATIC.add((Supplier<Object>) () -> captured);
    STATIC.add(MethodHandles.constant(Object.class, live("methodHandle")));
    STATIC.add(new KeepingReference(dead("weak"), live("referenceField")));
    STATIC.add(new PhantomReference<>(dead("phantom"), new ReferenceQueue<>()));
    STATIC.add(new Finalizable(live("finalizable")));
    Reference.reachabilityFence(new Finalizable(dead("finalized")));
    Reference.reachabilityFence(dead("garbage"));
    holdInClassValue();
    STATIC.add(plugin(live("loader")).getClass().getClassLoader());
    plugin(dead("discardedLoader"));
    holdInHiddenClass(dead("discardedHiddenClass"));
    onStack(false, () -> live("interpretedFrame"));
    onStack(false, () -> plugin(live("loaderOnStack")));
    inCompiledFrame();
    if (Runtime.version().feature() >= 21) {
      onStack(true, () -> live("virtualThreadBeforeCollection"));
      onRunningVirtualThread();
    }
    return live;
  }

  /** Their frames get no bitmap until the next collection. */
  List<String> parkMoreVirtualThreads() throws Exception {
    if (Runtime.version().feature() >= 21) {
      onStack(true, () -> live("virtualThread"));
    }
    Reference.reachabilityFence(dead("freshGarbage"));
    return live;
  }

  private Held live(String holder) {
    live.add(holder);
    return dead(holder);
  }

  private Held dead(String holder) {
    return new Held(holder, Cell.randomGraph(random, 200 + random.nextInt(2000)));
  }

  private void holdInClassValue() {
    ClassValue<Object> value =
        new ClassValue<>() {
          @Override
          protected Object computeValue(Class<?> type) {
            return live("classValue");
          }
        };
    Reference.reachabilityFence(value.get(Plugin.class));
    STATIC.add(value);
  }

  static Object plugin(Object held) throws Exception {
    URL classes = Holders.class.getProtectionDomain().getCodeSource().getLocation();
    Class<?> type = new URLClassLoader(new URL[] {classes}, null).loadClass(Plugin.class.getName());
    return holding(type, held);
  }

  private static void holdInHiddenClass(Object held) throws Exception {
    try (InputStream code = Holders.class.getResourceAsStream("Holders$Plugin.class")) {
      holding(
          MethodHandles.lookup().defineHiddenClass(code.readAllBytes(), true).lookupClass(), held);
    }
  }

  @SuppressWarnings("unchecked")
  private static Object holding(Class<?> type, Object held) throws Exception {
    Consumer<Object> plugin = (Consumer<Object>) type.getConstructor().newInstance();
    plugin.accept(held);
    return plugin;
  }

  private void onStack(boolean virtual, Callable<Object> maker) throws Exception {
    Thread thread =
        start(
            virtual,
            () -> {
              try {
                Object local = maker.call();
                // After the loop this is still in its slot, but no longer a reference to the JVM.
                for (String name : List.of("staleSlot")) {
                  Held stale = dead(name);
                  Reference.reachabilityFence(stale);
                }
                pause(true);
                Reference.reachabilityFence(local);
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });
    awaitParked(thread);
  }

  private void inCompiledFrame() throws Exception {
    Thread thread =
        start(
            false,
            () -> {
              for (int i = 0; i < 200_000; i++) {
                holdWhilePaused(Object::new, false);
              }
              holdWhilePaused(() -> live("compiledFrame"), true);
            });
    awaitParked(thread);
  }

  private static void holdWhilePaused(Supplier<Object> maker, boolean forever) {
    Object local = maker.get();
    pause(forever);
    Reference.reachabilityFence(local);
  }

  /** Blocking in native code keeps a virtual thread on its carrier. */
  private void onRunningVirtualThread() throws Exception {
    CountDownLatch holding = new CountDownLatch(1);
    start(
        true,
        () -> {
          Object local = live("mountedVirtualThread");
          holding.countDown();
          blockInNativeCode();
          Reference.reachabilityFence(local);
        });
    holding.await();
  }

  private static void pause(boolean forever) {
    if (forever) {
      parking = Thread.currentThread();
      while (true) {
        LockSupport.park();
      }
    }
  }

  private static void awaitParked(Thread thread) throws InterruptedException {
    while (parking != thread || thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
  }

  static Thread start(boolean virtual, Runnable work) throws ReflectiveOperationException {
    if (virtual) {
      return (Thread)
          Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work);
    }
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private static native void holdInJniGlobal(Object object);

  private static native void blockInNativeCode();
}
