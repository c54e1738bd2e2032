package io.heapside.config;

import io.heapside.base.Log;
import io.heapside.base.NearestNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The options' text from all three sources, merged by precedence. */
final class Settings {
  private static final String PREFIX = "HEAPSIDE_";

  /** Kubernetes sets such variables, HEAPSIDE_PORT among them, for a Service named heapside. */
  private static final Pattern SERVICE_LINK =
      Pattern.compile("\\w*_(SERVICE_(HOST|PORT)|PORT_\\d+_)\\w*=.*|\\w*_PORT=(tcp|udp|sctp)://.*");

  private final List<String> names;
  private final Map<String, Setting> merged = new HashMap<>();

  Settings(List<String> optionNames, List<String> arguments, Map<String, String> environment) {
    names = new ArrayList<>(optionNames);
    names.add("config");
    merged.putAll(byName(fromEnvironment(environment)));
    merged.putAll(byName(fromArguments(arguments)));
    Optional<Path> config = get("config", Syntax.PATH);
    names.remove("config");
    Map<String, Setting> file =
        byName(config.map(path -> ConfigFile.read(path, this::isOption)).orElse(List.of()));
    if (!environment.getOrDefault(Options.TOKEN_VARIABLE, "").isBlank()) {
      file.remove("tokenFile");
    }
    file.forEach(merged::putIfAbsent);
  }

  <T> Optional<T> get(String name, Syntax<T> syntax) {
    Setting setting = merged.get(name);
    if (setting == null) {
      return Optional.empty();
    }
    Optional<T> value = syntax.parse(setting.text());
    if (value.isEmpty()) {
      throw new SetupException(
          "Option '%s' %s is '%s'. It must be %s."
              .formatted(name, setting.origin(), setting.text(), syntax.expected()));
    }
    return value;
  }

  /** The items of an option that only the file can hold. */
  List<Section> list(String name) {
    Setting setting = merged.get(name);
    if (setting == null) {
      return List.of();
    } else if (setting.section() == null) {
      throw new SetupException(
          "Option '%s' %s is a list. Put it in a YAML file, and name that with config=."
              .formatted(name, setting.origin()));
    }
    return setting.section().items();
  }

  private static List<Setting> fromArguments(List<String> arguments) {
    List<Setting> settings = new ArrayList<>();
    for (String argument : arguments) {
      if (!argument.isBlank()) {
        String[] pair = argument.split("=", 2);
        String text = pair.length == 2 ? pair[1] : "";
        settings.add(new Setting(pair[0].strip(), text, "in the agent arguments"));
      }
    }
    return settings;
  }

  /** Others set variables too, so an unknown one is reported but does not stop the start. */
  private List<Setting> fromEnvironment(Map<String, String> environment) {
    List<Setting> settings = new ArrayList<>();
    environment.forEach(
        (variable, text) -> {
          if (!variable.startsWith(PREFIX)
              || variable.equals(Options.TOKEN_VARIABLE)
              || text.isBlank()
              || SERVICE_LINK.matcher(variable + "=" + text).matches()) {
            return;
          }
          String name = variable.substring(PREFIX.length());
          if (known(name).isPresent()) {
            settings.add(new Setting(name, text, "in " + variable));
          } else {
            List<String> variables = names.stream().map(Settings::variableFor).toList();
            Log.line(
                "Ignoring "
                    + variable
                    + ", which is no option."
                    + NearestNames.hint(variable, variables));
          }
        });
    return settings;
  }

  private Map<String, Setting> byName(List<Setting> settings) {
    Map<String, Setting> byName = new HashMap<>();
    for (Setting setting : settings) {
      String name = known(setting.name()).orElseThrow(() -> unknown(setting));
      if (byName.put(name, setting) != null) {
        throw new SetupException(
            "Option '%s' is given a second time %s. Keep one.".formatted(name, setting.origin()));
      }
    }
    return byName;
  }

  private boolean isOption(String written) {
    return known(written).isPresent();
  }

  private Optional<String> known(String written) {
    return names.stream().filter(name -> isSpelling(written, name)).findFirst();
  }

  /** maxPause, max-pause and MAX_PAUSE are one name. */
  static boolean isSpelling(String written, String name) {
    return written.replace("_", "").replace("-", "").equalsIgnoreCase(name);
  }

  /** Leaves out the value, which may be a token under a wrong name. */
  private SetupException unknown(Setting setting) {
    return new SetupException(
        "Unknown option '%s' %s.%s The options are %s."
            .formatted(
                setting.name(),
                setting.origin(),
                NearestNames.hint(setting.name(), names),
                String.join(", ", names)));
  }

  private static String variableFor(String name) {
    return PREFIX + name.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT);
  }
}
