package io.heapside.config;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The options, as docs/configuration.md describes them. A component's name is the option's name, so
 * a new option is a component and a line in {@link #load}. No token is ever held here.
 *
 * @param port 0 takes any free port
 * @param scanDuty a fraction of one
 */
public record Options(
    String host,
    int port,
    EngineChoice engine,
    Duration maxPause,
    double scanDuty,
    Duration scanBurst,
    Duration keepAnalysis,
    Optional<Path> cgroupDir,
    Path workDir,
    Optional<Path> metricsTokenFile,
    Optional<Path> tokenFile,
    Optional<Path> adminTokenFile,
    Optional<Pattern> mask,
    Optional<Pattern> unmask,
    Optional<Integer> probePort,
    String appHost,
    Optional<Integer> appPort,
    Duration watchInterval,
    List<Section> watches,
    List<Section> checks,
    List<Section> classes) {

  /** The variable that holds the read token itself. */
  public static final String TOKEN_VARIABLE = "HEAPSIDE_TOKEN";

  /**
   * Agent arguments override variables, which override the YAML file.
   *
   * @throws SetupException for an unknown option or a bad value
   */
  public static Options load(String arguments, Map<String, String> environment) {
    return load(split(arguments), environment);
  }

  /** As {@link #load(String, Map)}, with each argument as {@code name=value}. */
  public static Options load(List<String> arguments, Map<String, String> environment) {
    List<String> names =
        Arrays.stream(Options.class.getRecordComponents()).map(RecordComponent::getName).toList();
    Settings settings = new Settings(names, arguments, environment);
    return new Options(
        settings.get("host", Syntax.TEXT).orElse("127.0.0.1"),
        settings.get("port", Syntax.PORT).orElse(7420),
        settings.get("engine", Syntax.choice(EngineChoice.class)).orElse(EngineChoice.AUTO),
        settings.get("maxPause", Syntax.DURATION).orElse(Duration.ofMillis(500)),
        settings.get("scanDuty", Syntax.SHARE).orElse(0.10),
        settings.get("scanBurst", Syntax.DURATION).orElse(Duration.ofSeconds(60)),
        settings.get("keepAnalysis", Syntax.DURATION).orElse(Duration.ofMinutes(5)),
        settings.get("cgroupDir", Syntax.PATH),
        settings.get("workDir", Syntax.PATH).orElse(Path.of(System.getProperty("java.io.tmpdir"))),
        settings.get("metricsTokenFile", Syntax.PATH),
        settings.get("tokenFile", Syntax.PATH),
        settings.get("adminTokenFile", Syntax.PATH),
        settings.get("mask", Syntax.PATTERN),
        settings.get("unmask", Syntax.PATTERN),
        settings.get("probePort", Syntax.PORT),
        settings.get("appHost", Syntax.TEXT).orElse("127.0.0.1"),
        settings.get("appPort", Syntax.integer(1, 65535)),
        settings.get("watchInterval", Syntax.durationUpTo("24h")).orElse(Duration.ofMinutes(1)),
        settings.list("watches"),
        settings.list("checks"),
        settings.list("classes"));
  }

  public static List<String> split(String arguments) {
    return List.of(arguments.split(",", -1));
  }

  /** Whether the option, in any of its spellings, names a file or a directory. */
  public static boolean isPath(String written) {
    return Settings.isSpelling(written, "config")
        || Arrays.stream(Options.class.getRecordComponents())
            .filter(option -> Settings.isSpelling(written, option.getName()))
            .anyMatch(
                option -> option.getGenericType().getTypeName().contains(Path.class.getName()));
  }
}
