package io.heapside.jni;

import io.heapside.base.PlainThreads;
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
    return NativeLibrary.isLoaded() ? List.of(nativePlatform()) : PlainThreads.all();
  }

  /** Negative for a virtual thread, for one that has ended, and without the native library. */
  public static long cpuNanos(Thread thread) {
    return NativeLibrary.isLoaded() ? nativeCpuNanos(thread) : -1;
  }

  /** How many frames it has: none if it has ended. */
  public static int depth(Thread thread) {
    return nativeDepth(thread);
  }

  /** Empty for a thread that has ended. */
  public static Stack stack(Thread thread, int depth) {
    List<StackTraceElement> frames = new ArrayList<>();
    long nanos =
        NativeLibrary.isLoaded()
            ? nativeStack(thread, depth + 1, frames)
            : plainStack(thread, frames);
    Duration pause = Duration.ofNanos(nanos);
    return new Stack(
        frames.subList(0, Math.min(depth, frames.size())), frames.size() > depth, pause);
  }

  /** Leaves out loaders and modules, as the native way does. */
  private static long plainStack(Thread thread, List<StackTraceElement> frames) {
    long start = System.nanoTime();
    for (StackTraceElement at : PlainThreads.stack(thread)) {
      frames.add(
          new StackTraceElement(
              at.getClassName(), at.getMethodName(), at.getFileName(), at.getLineNumber()));
    }
    return System.nanoTime() - start;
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
