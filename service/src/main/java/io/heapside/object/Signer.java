package io.heapside.object;

import io.heapside.base.Entropy;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.util.HexFormat;
import org.apache.commons.codec.digest.Blake3;

/**
 * Short signatures under a random key of its own. The JDK's hashes would load the JVM's security
 * providers, which takes long and is for the host to do.
 */
public final class Signer {
  private static final int KEY_BYTES = 32;
  private static final int SIGNATURE_BYTES = 6;

  private final byte[] key;

  public Signer() {
    try {
      key = HexFormat.of().parseHex(Entropy.hex(KEY_BYTES));
    } catch (IOException e) {
      throw new SetupException("Cannot read /dev/urandom", e, "Make it readable.");
    }
  }

  /** Twelve hexadecimal digits. */
  public String sign(byte[] message) {
    return HexFormat.of().formatHex(Blake3.keyedHash(key, message), 0, SIGNATURE_BYTES);
  }
}
