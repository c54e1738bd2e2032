package io.heapside.http;

import io.heapside.config.Options;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one token that always exists: from its file, from the environment, or else generated. */
public final class ReadToken implements AutoCloseable {
  private final TokenDigest digest;
  private final Optional<Path> file;
  private @Nullable GeneratedTokenFile generated;

  public ReadToken(Options options, Map<String, String> environment) {
    String variable = environment.getOrDefault(Options.TOKEN_VARIABLE, "");
    if (options.tokenFile().isEmpty() && !variable.isBlank()) {
      digest = TokenDigest.ofSetting(Options.TOKEN_VARIABLE, variable);
      file = Optional.empty();
    } else if (options.tokenFile().isPresent()) {
      digest = TokenDigest.ofFile("tokenFile", options.tokenFile().get());
      file = options.tokenFile().map(Path::toAbsolutePath);
    } else {
      generated = new GeneratedTokenFile(options.workDir());
      digest = generated.create();
      file = Optional.of(generated.path());
    }
  }

  /** Where a person finds the token: an absolute path, or empty for the environment. */
  public Optional<Path> file() {
    return file;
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
