package io.heapside.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.config.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.Blake3;

/**
 * The BLAKE3 hash of a token, which is all that Heapside keeps of it. The JDK's hashes would load
 * the JVM's security settings and providers before the host has had its say.
 */
final class TokenDigest {
  private static final int MAX_LENGTH = 4096;
  private static final Pattern FITS_A_HEADER = Pattern.compile("[!-~]+");

  private final byte[] digest;

  TokenDigest(String token) {
    digest = Blake3.hash(token.getBytes(UTF_8));
  }

  static TokenDigest ofFile(String option, Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return ofSetting(option + " " + file, new String(in.readNBytes(MAX_LENGTH + 1), UTF_8));
    } catch (IOException e) {
      throw new SetupException(
          "Cannot read " + option + " " + file, e, "Name a file that this user can read.");
    }
  }

  /** Ignores what editors add: a byte order mark, and white space at either end. */
  static TokenDigest ofSetting(String source, String text) {
    String token = text.replace("\uFEFF", "").strip();
    if (token.isEmpty()) {
      throw new SetupException(
          source + " is empty. Put a token in it, such as the output of 'openssl rand -hex 32'.");
    }
    if (text.length() > MAX_LENGTH || !FITS_A_HEADER.matcher(token).matches()) {
      throw new SetupException(
          "%s must hold only the token: one line of up to %d ASCII characters with no spaces, saved as UTF-8."
              .formatted(source, MAX_LENGTH));
    }
    return new TokenDigest(token);
  }

  /** Takes the same time wherever the digests differ. */
  boolean matches(TokenDigest other) {
    return MessageDigest.isEqual(digest, other.digest);
  }
}
