package io.heapside.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.base.Entropy;
import io.heapside.base.ScratchFile;
import io.heapside.config.Options;
import io.heapside.config.ScratchDirs;
import io.heapside.config.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one token that always exists: from its file, from the environment, or else generated. */
public final class ReadToken implements AutoCloseable {
  private final TokenDigest digest;
  private final Optional<Path> file;
  private @Nullable ScratchFile generated;

  public ReadToken(Options options, Map<String, String> environment) {
    String variable = environment.getOrDefault(Options.TOKEN_VARIABLE, "");
    if (options.tokenFile().isEmpty() && !variable.isBlank()) {
      digest = TokenDigest.ofSetting(Options.TOKEN_VARIABLE, variable);
      file = Optional.empty();
    } else if (options.tokenFile().isPresent()) {
      digest = TokenDigest.ofFile("tokenFile", options.tokenFile().get());
      file = options.tokenFile().map(Path::toAbsolutePath);
    } else {
      try {
        String token = Entropy.hex(32);
        byte[] line = (token + "\n").getBytes(UTF_8);
        Path directory = ScratchDirs.of(options.workDir()).get(0);
        generated = ScratchFile.write(directory, ".token", new ByteArrayInputStream(line));
        digest = new TokenDigest(token);
        file = Optional.of(generated.path());
      } catch (IOException e) {
        throw new SetupException(
            "Cannot write a token into workDir " + options.workDir(),
            e,
            "Set workDir to a writable directory.");
      }
    }
  }

  /** Where a person finds the token: an absolute path, or empty for the environment. */
  public Optional<Path> file() {
    return file;
  }

  public boolean isGenerated() {
    return generated != null;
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
