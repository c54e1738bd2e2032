package io.heapside.base;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.HexFormat;

/**
 * Random bytes from the kernel. A SecureRandom would load the JVM's security settings and providers
 * before the host has had its say.
 */
public final class Entropy {
  private Entropy() {}

  public static String hex(int bytes) throws IOException {
    byte[] random = new byte[bytes];
    try (DataInputStream in = new DataInputStream(new FileInputStream("/dev/urandom"))) {
      in.readFully(random);
    }
    return HexFormat.of().formatHex(random);
  }
}
