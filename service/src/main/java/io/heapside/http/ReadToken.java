package io.heapside.http;

import io.heapside.config.Options;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one token that always exists: from its file, from the environment, or else generated. */
public final class ReadToken implements AutoCloseable {
  private final TokenDigest digest;
  private final String source;
  private @Nullable GeneratedTokenFile generated;

  public ReadToken(Options options, Map<String, String> environment) {
    String variable = environment.getOrDefault(Options.TOKEN_VARIABLE, "");
    if (options.tokenFile().isEmpty() && !variable.isBlank()) {
      digest = TokenDigest.ofSetting(Options.TOKEN_VARIABLE, variable);
      source = "$" + Options.TOKEN_VARIABLE;
    } else if (options.tokenFile().isPresent()) {
      Path file = options.tokenFile().get();
      digest = TokenDigest.ofFile("tokenFile", file);
      source = file.toAbsolutePath().toString();
    } else {
      generated = new GeneratedTokenFile(options.workDir());
      digest = generated.create();
      source = generated.path().toString();
    }
  }

  /** Where a person finds the token: an absolute path, or {@code $HEAPSIDE_TOKEN}. */
  public String source() {
    return source;
  }

  TokenDigest digest() {
    return digest;
  }

  @Override
  public void close() {
    if (generated != null) {
      generated.close();
    }
  }
}
