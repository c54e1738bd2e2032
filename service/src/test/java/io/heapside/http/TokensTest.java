package io.heapside.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.heapside.base.Problem;
import io.heapside.config.Options;
import io.heapside.config.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
  @TempDir Path directory;

  private String file(String option, String content) throws IOException {
    return option + "=" + Files.writeString(directory.resolve(option), content) + ",";
  }

  /** The read token is "r", unless the arguments name a file for it. */
  private static Tokens tokens(String arguments) {
    Map<String, String> environment = Map.of("HEAPSIDE_TOKEN", "r\n");
    Options options = Options.load(arguments, environment);
    return new Tokens(new ReadToken(options, environment), options);
  }

  private static int status(Tokens tokens, String authorization, Access needed) {
    Problem refusal =
        catchThrowableOfType(Problem.class, () -> tokens.admit(authorization, needed));
    return refusal == null ? 200 : refusal.kind().status();
  }

  @ParameterizedTest
  @CsvSource({"x,401,401,401", "m,200,403,403", "r,200,200,403", "a,200,200,200"})
  void eachTokenOpensItsOwnLevelAndThoseBelow(String token, int metrics, int read, int admin)
      throws IOException {
    Tokens tokens = tokens(file("metricsTokenFile", "m") + file("adminTokenFile", "a"));

    assertThat(Access.values())
        .extracting(needed -> status(tokens, "Bearer " + token, needed))
        .containsExactly(200, metrics, read, admin);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "r", "Bearer", "Bearer ", "Bearer R", "Bearer rr", "Basic r"})
  void anythingButTheTokenIs401(String authorization) {
    assertThat(status(tokens(""), authorization, Access.METRICS)).isEqualTo(401);
  }

  @Test
  void theSchemeMayBeInAnyLetterCase() {
    assertThat(status(tokens(""), "bearer  r", Access.READ)).isEqualTo(200);
  }

  @Test
  void withoutItsFileAdminIsOff() {
    assertThat(status(tokens(""), "Bearer r", Access.ADMIN)).isEqualTo(403);
    assertThatThrownBy(() -> tokens("").admit("Bearer r", Access.ADMIN))
        .hasMessageContainingAll("off", "adminTokenFile");
  }

  @ParameterizedTest
  @ValueSource(strings = {"abc", "abc\n", "abc\r\n", "\uFEFFabc", " abc \n\n"})
  void whatEditorsAddToAFileIsIgnored(String content) throws IOException {
    Tokens tokens = tokens(file("tokenFile", content));

    assertThat(status(tokens, "Bearer abc", Access.READ)).isEqualTo(200);
    assertThat(status(tokens, "Bearer r", Access.READ)).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\r\n", "hunter2\nhunter3", "Bearer hunter2", "hunter2\u00e9"})
  void aFileWithoutExactlyOneTokenIsRefusedUnquoted(String content) {
    assertThatThrownBy(() -> tokens(file("adminTokenFile", content)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("adminTokenFile " + directory)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void oneTokenForTwoLevelsIsRefused() {
    assertThatThrownBy(() -> tokens(file("adminTokenFile", "r")))
        .hasMessageContaining("read token and the admin token are the same");
    assertThatThrownBy(() -> tokens(file("metricsTokenFile", "x") + file("adminTokenFile", "x\n")))
        .hasMessageContaining("metrics token and the admin token are the same");
  }

  @Test
  void aGeneratedTokenIsFreshAndForItsOwnerAlone() throws IOException {
    Options options = Options.load("workDir=" + directory, Map.of());
    try (ReadToken one = new ReadToken(options, Map.of());
        ReadToken other = new ReadToken(options, Map.of())) {
      Path file = one.file().orElseThrow();
      String token = Files.readString(file);

      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      assertThat(token)
          .matches("[0-9a-f]{64}\n")
          .isNotEqualTo(Files.readString(other.file().orElseThrow()));
      assertThat(status(new Tokens(one, options), "Bearer " + token, Access.READ)).isEqualTo(200);
    }
    assertThat(directory).isEmptyDirectory();
  }
}
