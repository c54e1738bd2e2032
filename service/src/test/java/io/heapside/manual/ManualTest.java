package io.heapside.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual against the source, and against itself. */
class ManualTest {
  private static final Path DOCS = Path.of("../docs");
  private static final Path README = Path.of("../README.md");

  @Test
  void eachMessageInTroubleshootingOccursInTheSource() throws IOException {
    List<String> sources =
        files(Path.of("src/main/java"), ".java").stream()
            .map(file -> read(file).replaceAll("\"\\s*\\+\\s*\"", ""))
            .toList();
    String page = read(DOCS.resolve("troubleshooting.md"));
    List<String> messages =
        all("(?m)^\\| (`.*?) \\|", page.substring(page.indexOf("## At the start"))).stream()
            .flatMap(cell -> all("`(.*?)`", cell).stream())
            .toList();

    assertThat(messages).hasSizeGreaterThan(100);
    assertThat(messages.stream().filter(m -> sources.stream().noneMatch(s -> quotes(m, s))))
        .isEmpty();
  }

  @Test
  void eachLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : Stream.concat(Stream.of(README), files(DOCS, ".md").stream()).toList()) {
      for (String link : all("]\\((?!https?:)([^) ]+)\\)", withoutCode(read(page)))) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
          broken.add(page.getFileName() + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(all("]\\(docs/([\\w-]+\\.md)\\)", read(README)))
        .containsAll(files(DOCS, ".md").stream().map(f -> f.getFileName().toString()).toList());
  }

  @Test
  void theApiPageListsExactlyThePathsOfTheSpecification() {
    assertThat(all("`(?:GET|POST|PUT|DELETE) (/\\S*?)`", read(DOCS.resolve("api.md"))))
        .hasSameElementsAs(all("(?m)^  (/\\S*):$", read(Path.of("../openapi.yaml"))));
  }

  /** Whether the source has the message's fixed parts, in their order. */
  private static boolean quotes(String message, String source) {
    int at = 0;
    for (String part : message.split("…", -1)) {
      at = source.indexOf(part.strip(), at);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  private static List<String> anchors(Path page) {
    return all("(?m)^#+ (.*)", read(page)).stream()
        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }

  private static String withoutCode(String markdown) {
    return markdown.replaceAll("(?s)```.*?```", "").replaceAll("`.*?`", "");
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }

  private static List<Path> files(Path directory, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
