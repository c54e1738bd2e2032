package io.heapside.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokenEntriesTest {
  private static final String AROUND =
      """
      host: 127.0.0.2
      watches: # three
        - {name: first, class: &pool Pool}
      %s

      # The last.
        - name: last
          class: *pool
      port: 1
      """;

  @TempDir Path directory;

  private Options load(String yaml) throws IOException {
    return Options.load("config=" + Files.writeString(directory.resolve("a.yaml"), yaml), Map.of());
  }

  private static void assertBroken(Section entry, int line, String cause) {
    assertThatThrownBy(entry::members)
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("invalid YAML", cause, "a.yaml line " + line + ")");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  - name: a\n    value: open ? 1: 0",
        "  - name: a\n    where: 'state == 'OPEN''",
        "  - name: a\n    where: \"open",
        "  - name: a\n    labels: {tier: tier",
        "  - name: a\n\tvalue: 1",
        "  - name: a\n  value: 1",
        "  - name: a\n     value: 1",
        "  - {name: a, value: sizes[0]}",
        " - name: a"
      })
  void aSyntaxErrorInOneEntryCostsThatEntryAlone(String entry) throws IOException {
    for (String newline : List.of("\n", "\r\n")) {
      Options options = load(AROUND.formatted(entry).replace("\n", newline));

      assertThat(options.host() + ":" + options.port()).isEqualTo("127.0.0.2:1");
      assertThat(options.watches()).hasSize(3);
      assertThat(options.watches().get(0).require("name", Syntax.TEXT)).isEqualTo("first");
      assertBroken(options.watches().get(1), 4, "");
      assertThat(options.watches().get(2).require("class", Syntax.TEXT)).isEqualTo("Pool");
      assertThat(options.watches().get(2).origin()).endsWith("line " + (6 + entry.lines().count()));
    }
  }

  @Test
  void eachErrorHasItsOwnLineAndAListInBracketsFailsAsOne() throws IOException {
    Options options =
        load(
            "checks:\n- name: a\n  where: a: b\n- name: b\n\n  where: @a\nclasses: [A, B\nport: 1");

    assertBroken(options.checks().get(0), 2, "on line 3: mapping values are not allowed");
    assertBroken(options.checks().get(1), 4, "on line 6: found character '@'");
    assertThat(options.classes()).singleElement().satisfies(all -> assertBroken(all, 7, "line 7"));
    assertThat(options.port()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  - name: a\n  mask: iban",
        "  - name: a\n\tadmin-token-file: a",
        "  - name: a: b\n    'host': 127.0.0.1",
        "  - name: a: b\nmask: a: b",
        "  - name: a\nmask 'iban"
      })
  void anErrorThatMayTouchAnOptionStopsTheStart(String entry) {
    assertThatThrownBy(() -> load(AROUND.formatted(entry)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("Invalid YAML", "a.yaml line");
  }
}
