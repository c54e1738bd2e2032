package io.heapside.jni;

import io.heapside.bridge.JNINamespace;

/**
 * A native thread that competes with Java for the connections to a listening socket. It answers a
 * plain probe with no token itself, and keeps every other connection, unread, for {@link
 * #nextUnanswered}. Sockets are file descriptors. Only {@link #nextUnanswered} may run beside
 * another method, and not beside {@link #close}. No method needs the Java heap.
 */
@JNINamespace("heapside")
public final class ProbeResponder implements AutoCloseable {
  private final long pointer;

  /**
   * @param listener must not block, and must stay open until {@link #withdraw}
   * @param up the whole HTTP reply, in ASCII
   */
  public ProbeResponder(int listener, String up, String down) {
    pointer = nativeCreate(listener, up, down);
  }

  /** Starts to answer, or changes the answers. Once they are no longer valid it gives none. */
  public void answer(boolean isLive, boolean isReady, long validNanos) {
    nativeAnswer(pointer, isLive, isReady, validNanos);
  }

  public void withdraw() {
    nativeWithdraw(pointer);
  }

  /** Waits for a connection, which the caller then owns. Negative once withdrawn with none left. */
  public int nextUnanswered() {
    return nativeNextUnanswered(pointer);
  }

  public static void drop(int connection) {
    nativeDrop(connection);
  }

  @Override
  public void close() {
    nativeDestroy(pointer);
  }

  private static native long nativeCreate(int listener, String up, String down);

  private static native void nativeAnswer(
      long nativeProbeResponder, boolean isLive, boolean isReady, long validNanos);

  private static native void nativeWithdraw(long nativeProbeResponder);

  private static native int nativeNextUnanswered(long nativeProbeResponder);

  private static native void nativeDrop(int connection);

  private static native void nativeDestroy(long nativeProbeResponder);
}
