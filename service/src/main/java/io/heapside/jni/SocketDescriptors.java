package io.heapside.jni;

import java.io.FileDescriptor;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/**
 * Goes between a listening channel and file descriptors, through private members of {@code
 * sun.nio.ch} that JDK 17 to 25 share.
 */
public final class SocketDescriptors {
  private final ServerSocketChannel listener;
  private final Class<?> net = Class.forName("sun.nio.ch.Net");
  private final long newDescriptor = idOf(FileDescriptor.class, "<init>", "(I)V");
  private final long remoteAddress =
      idOf(net, "remoteAddress", "(Ljava/io/FileDescriptor;)Ljava/net/InetSocketAddress;");
  private final long finishAccept;
  private final int descriptor;

  /** Throws if this JDK, or the host's own selector provider, has other members. */
  public SocketDescriptors(ServerSocketChannel listener) throws ClassNotFoundException {
    this.listener = listener;
    finishAccept =
        idOf(
            listener.getClass(),
            "finishAccept",
            "(Ljava/io/FileDescriptor;Ljava/net/SocketAddress;)Ljava/nio/channels/SocketChannel;");
    Unsafe unsafe = Unsafe.getUnsafe();
    descriptor = unsafe.getInt(listener, unsafe.objectFieldOffset(listener.getClass(), "fdVal"));
  }

  private static long idOf(Class<?> owner, String name, String descriptor) {
    return Members.idOf(new DeclaredMethod(owner, name, descriptor, 0));
  }

  public int listener() {
    return descriptor;
  }

  /** For a connection that was accepted elsewhere. If this throws, the connection is closed. */
  public SocketChannel channelOf(int connection) {
    Object[] arguments;
    try {
      Object wrapped =
          Members.construct(FileDescriptor.class, newDescriptor, "I", new Object[] {connection});
      Object peer = Members.call(net, null, remoteAddress, 'L', "L", new Object[] {wrapped});
      arguments = new Object[] {wrapped, peer};
    } catch (Throwable e) {
      ProbeResponder.drop(connection);
      throw e;
    }
    try {
      // It closes the connection itself for an Exception, though not for an Error.
      return (SocketChannel)
          Objects.requireNonNull(
              Members.call(listener.getClass(), listener, finishAccept, 'L', "LL", arguments));
    } catch (Error e) {
      ProbeResponder.drop(connection);
      throw e;
    }
  }
}
