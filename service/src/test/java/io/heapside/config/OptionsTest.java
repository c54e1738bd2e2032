package io.heapside.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  @TempDir Path directory;

  private String config(String yaml) throws IOException {
    return "config=" + Files.writeString(directory.resolve("heapside.yaml"), yaml);
  }

  private static void assertRefused(String arguments, String... parts) {
    assertThatThrownBy(() -> Options.load(arguments, Map.of()))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void theDefaultsAreSafe() {
    Options options = Options.load("", Map.of());

    assertThat(options.host()).isEqualTo("127.0.0.1");
    assertThat(options.port()).isEqualTo(7420);
    assertThat(options.maxPause()).isEqualTo(Duration.ofMillis(500));
    assertThat(options.scanDuty()).isEqualTo(0.10);
    assertThat(options.adminTokenFile()).isEmpty();
  }

  @Test
  void argumentsOverrideVariablesWhichOverrideTheFile() throws IOException {
    Options options =
        Options.load(
            config("port: 1\nmaxPause: 1s\nengine: jvmti\n") + ",port=3",
            Map.of("HEAPSIDE_PORT", "2", "HEAPSIDE_MAX_PAUSE", "2s"));

    assertThat(options.port()).isEqualTo(3);
    assertThat(options.maxPause()).isEqualTo(Duration.ofSeconds(2));
    assertThat(options.engine()).isEqualTo(EngineChoice.JVMTI);
  }

  @Test
  void theTokenVariableOverridesOnlyTheFilesTokenFile() throws IOException {
    Map<String, String> variable = Map.of("HEAPSIDE_TOKEN", "abc");

    assertThat(Options.load(config("tokenFile: a"), variable).tokenFile()).isEmpty();
    assertThat(Options.load("tokenFile=a", variable).tokenFile()).contains(Path.of("a"));
  }

  @Test
  void theVariablesOfAKubernetesServiceAreNoOptions() {
    assertThat(Options.load("", Map.of("HEAPSIDE_PORT", "tcp://10.0.0.1:80")).port())
        .isEqualTo(7420);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxPause: 2s",
        "\uFEFFmaxPause: 2s\r\n\r\n",
        "---\n# comment\nmax-pause: '2000 ms' # comment\n",
        "MAX_PAUSE: 2S",
        "{\"maxPause\": \"2s\"}"
      })
  void aFileMayBeWrittenAsPeopleWriteIt(String yaml) throws IOException {
    assertThat(Options.load(config(yaml), Map.of()).maxPause()).isEqualTo(Duration.ofSeconds(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "prot: 1|Did you mean",
        "port: http|whole number",
        "port:|whole number",
        "maxPause: 500|with its unit",
        "scanDuty: 0.1|percentage",
        "mask: '('|regular expression",
        "mask: [a, b]|one value",
        "engine: auto|second time",
        "host: a: b|Invalid YAML"
      })
  void aFaultInTheFileIsNamedWithItsLine(String line, String fault) throws IOException {
    assertRefused(config("# Heapside\nengine: auto\n" + line), "heapside.yaml line 3", fault);
  }

  @Test
  void aMissingOrHugeOrDeepFileIsRefused() throws IOException {
    assertRefused("config=" + directory.resolve("absent"), "absent", "no such file");
    assertRefused(config("# comment\n".repeat(200_000) + "port: 1"), "heapside.yaml", "limit");
    assertRefused(config("port: " + "[".repeat(10_000)), "heapside.yaml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"token=hunter2", "token:hunter2", "port=1;token=hunter2"})
  void aTokenInTheWrongPlaceIsNotRepeated(String arguments) {
    assertThatThrownBy(() -> Options.load(arguments, Map.of()))
        .isInstanceOf(SetupException.class)
        .hasMessageNotContaining("hunter2");
  }
}
