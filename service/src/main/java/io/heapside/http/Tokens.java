package io.heapside.http;

import io.heapside.base.Problem;
import io.heapside.base.Problem.Kind;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what a caller may do. */
public final class Tokens {
  private static final String SCHEME = "Bearer ";

  private final Map<Access, TokenDigest> digests = new EnumMap<>(Access.class);

  public Tokens(ReadToken readToken, Options options) {
    add(Access.READ, readToken.digest());
    options
        .metricsTokenFile()
        .ifPresent(file -> add(Access.METRICS, TokenDigest.ofFile("metricsTokenFile", file)));
    options
        .adminTokenFile()
        .ifPresent(file -> add(Access.ADMIN, TokenDigest.ofFile("adminTokenFile", file)));
  }

  private void add(Access level, TokenDigest digest) {
    Access same = levelOf(digest);
    if (same != Access.NONE) {
      throw new SetupException(
          "The %s token and the %s token are the same. Give each level its own."
              .formatted(name(same), name(level)));
    }
    digests.put(level, digest);
  }

  /**
   * Returns the caller's level, which is at least {@code needed}.
   *
   * @throws Problem 401 without a valid token, 403 with one that is too weak
   */
  Access admit(@Nullable String authorization, Access needed) {
    boolean bearer =
        authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    Access level = Access.NONE;
    if (bearer && authorization != null) {
      level = levelOf(new TokenDigest(authorization.substring(SCHEME.length()).strip()));
    }
    if (level.includes(needed)) {
      return level;
    }
    if (level == Access.NONE) {
      throw new Problem(
          Kind.UNAUTHORIZED,
          (bearer ? "The token is not valid for this JVM." : "This route needs a token.")
              + " Send the header 'Authorization: Bearer <token>'. Heapside's line on the"
              + " application's standard error says where the read token is.");
    }
    if (!digests.containsKey(needed)) {
      throw new Problem(
          Kind.FORBIDDEN,
          "Admin routes are off. To turn them on, start Heapside with"
              + " adminTokenFile=<a file that holds a token>, and send that token.");
    }
    throw new Problem(
        Kind.FORBIDDEN,
        "This route needs the %s token, and the %s token was sent."
            .formatted(name(needed), name(level)));
  }

  private Access levelOf(TokenDigest presented) {
    Access level = Access.NONE;
    for (Map.Entry<Access, TokenDigest> known : digests.entrySet()) {
      if (known.getValue().matches(presented)) {
        level = known.getKey();
      }
    }
    return level;
  }

  private static String name(Access level) {
    return level.name().toLowerCase(Locale.ROOT);
  }
}
