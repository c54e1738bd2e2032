package io.heapside.cli;

import io.heapside.base.Log;
import io.heapside.cli.attach.Endpoint;
import io.heapside.cli.attach.Target;
import io.heapside.config.Options;
import java.io.IOException;
import java.util.stream.Stream;

/**
 * Writes curl lines for a POSIX shell. They fetch the token as they run, and so never show it.
 *
 * @param command all that comes before the URL
 */
record Curl(String command, String url) {
  /** For the Heapside in this JVM, whose variable the reader is taken to have too. */
  static Curl here(Endpoint endpoint) {
    String token =
        endpoint
            .tokenFile()
            .map(file -> contentOf("", file, endpoint))
            .orElse("$" + Options.TOKEN_VARIABLE);
    return of("", token, endpoint);
  }

  /** For the Heapside in another JVM, which may have other variables, files and ports. */
  static Curl into(Target target, Endpoint endpoint) throws IOException {
    // The target names the file, so root must not read it as root.
    String rights = target.withItsRights();
    String token =
        endpoint
            .tokenFile()
            .map(file -> target.seesSameFileAt(file) ? file : target.reach(file).toString())
            .map(file -> contentOf(rights, file, endpoint))
            .orElse(
                "$(tr -d '\\r\\n' < %s | tr '\\0' '\\n' | sed -n 's/^%s=//p')"
                    .formatted(target.environmentFile(), Options.TOKEN_VARIABLE));
    String entry = target.sharesNamespace("net") ? "" : "nsenter -t " + target.pid() + " -n ";
    return of(entry, token, endpoint);
  }

  private static Curl of(String entry, String token, Endpoint endpoint) {
    boolean hasProxy =
        Stream.of("http_proxy", "all_proxy", "ALL_PROXY").anyMatch(System.getenv()::containsKey);
    String curl = entry + (hasProxy ? "curl --noproxy '*'" : "curl");
    String url =
        endpoint.url().replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:");
    return new Curl(curl + " -H \"Authorization: Bearer " + token + "\"", url);
  }

  String line(String path) {
    return command + " " + quoted(url + path);
  }

  /** An editor may have added a byte order mark or a carriage return. */
  private static String contentOf(String rights, String file, Endpoint endpoint) {
    String cleaner = endpoint.isTokenGenerated() ? "" : " | LC_ALL=C tr -cd '[:graph:]'";
    return "$(" + rights + "cat " + quoted(file) + cleaner + ")";
  }

  private static String quoted(String word) {
    return "'" + Log.printable(word).replace("'", "'\\''") + "'";
  }
}
