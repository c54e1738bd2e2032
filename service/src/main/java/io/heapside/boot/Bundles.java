package io.heapside.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * The jar entries that hold the classes, spread by the hash of their names. The JVM indexes an
 * agent's jar before the host's {@code main} and keeps that index on the heap, so an entry for each
 * class would cost the host time and memory.
 *
 * <p>A bundle has the number of its members, the hash of each one's name and its length, and then
 * the members. A member is a name, the size of its class, and the deflated class.
 */
final class Bundles {
  /** As in the build's {@code Packer}. */
  private static final int COUNT = 32;

  private Bundles() {}

  /** The name of the one bundle that may hold the file. */
  static String holding(String file) {
    boolean own = file.startsWith("io/heapside/") && !file.startsWith("io/heapside/shaded/");
    return (own ? "classes/" : "libraries/") + Math.floorMod(file.hashCode(), COUNT);
  }

  /** Null if the bundle does not hold the file. */
  static byte @Nullable [] read(InputStream bundle, String file) throws IOException {
    int[] index = new int[2 * next(bundle, Integer.BYTES).getInt()];
    next(bundle, index.length * Integer.BYTES).asIntBuffer().get(index);
    int hash = file.hashCode();
    long passed = 0;
    for (int i = 0; i < index.length; i += 2) {
      if (index[i] != hash) {
        passed += index[i + 1];
        continue;
      }
      bundle.skipNBytes(passed);
      passed = 0;
      ByteBuffer member = next(bundle, index[i + 1]);
      byte[] name = new byte[member.getShort()];
      member.get(name);
      if (file.equals(new String(name, UTF_8))) {
        return inflate(member);
      }
    }
    return null;
  }

  private static ByteBuffer next(InputStream bundle, int length) throws IOException {
    byte[] bytes = new byte[length];
    new DataInputStream(bundle).readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private static byte[] inflate(ByteBuffer member) throws IOException {
    byte[] code = new byte[member.getInt()];
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(member);
      inflater.inflate(code);
      return code;
    } catch (DataFormatException e) {
      throw new IOException(e);
    } finally {
      inflater.end();
    }
  }
}
