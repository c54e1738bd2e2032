package io.heapside.jni;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Threads through JVMTI, which calls none of their methods and needs no safepoint for these. */
@JNINamespace("heapside")
public final class Threads {
  /**
   * The top of a stack, the newest frame first.
   *
   * @param isCut whether more frames lie below
   * @param pause at most how long this one thread was stopped
   */
  public record Stack(List<StackTraceElement> frames, boolean isCut, Duration pause) {}

  private Threads() {}

  /** The live platform threads, Heapside's among them. */
  public static List<Thread> platform() {
    return List.of(nativePlatform());
  }

  /** Negative for a virtual thread, and for one that has ended. */
  public static long cpuNanos(Thread thread) {
    return nativeCpuNanos(thread);
  }

  /** How many frames it has: none if it has ended. */
  public static int depth(Thread thread) {
    return nativeDepth(thread);
  }

  /** Empty for a thread that has ended. */
  public static Stack stack(Thread thread, int depth) {
    List<StackTraceElement> frames = new ArrayList<>();
    Duration pause = Duration.ofNanos(nativeStack(thread, depth + 1, frames));
    return new Stack(
        frames.subList(0, Math.min(depth, frames.size())), frames.size() > depth, pause);
  }

  @CalledByNative
  private static void addFrame(
      List<StackTraceElement> frames, Class<?> owner, String method, String file, int line) {
    frames.add(new StackTraceElement(owner.getName(), method, file.isEmpty() ? null : file, line));
  }

  private static native Thread[] nativePlatform();

  private static native long nativeCpuNanos(Thread thread);

  private static native int nativeDepth(Thread thread);

  private static native long nativeStack(Thread thread, int depth, List<StackTraceElement> frames);
}
