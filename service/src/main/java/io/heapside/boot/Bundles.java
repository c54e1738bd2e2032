package io.heapside.boot;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The jar entries that hold the libraries' classes, spread by the hash of their names. The JVM
 * indexes an agent's jar before the host's {@code main} and keeps that index on the heap, so an
 * entry for each class would cost the host time and memory.
 *
 * <p>A bundle is a run of members: a name, a length, and that many deflated bytes.
 */
final class Bundles {
  /** As in the build's {@code Packer}. */
  private static final int COUNT = 256;

  private static final int HEADER_BYTES = 256;

  private Bundles() {}

  /** The name of the one bundle that may hold the file. */
  static String holding(String file) {
    return "bundles/" + Math.floorMod(file.hashCode(), COUNT);
  }

  /** Null if the bundle does not hold the file. */
  static byte @Nullable [] read(InputStream bundle, String file) throws IOException {
    DataInputStream members = new DataInputStream(new BufferedInputStream(bundle, HEADER_BYTES));
    while (hasMore(members)) {
      boolean found = members.readUTF().equals(file);
      int length = members.readInt();
      if (found) {
        try (InputStream content = new InflaterInputStream(members)) {
          return content.readAllBytes();
        }
      }
      members.skipNBytes(length);
    }
    return null;
  }

  private static boolean hasMore(InputStream in) throws IOException {
    in.mark(1);
    boolean more = in.read() >= 0;
    in.reset();
    return more;
  }
}
