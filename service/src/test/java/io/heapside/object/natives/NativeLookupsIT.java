package io.heapside.object.natives;

import static io.heapside.object.Viewer.body;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.harness.Jdk;
import io.heapside.harness.NativeFixture;
import io.heapside.object.natives.apps.Bind_ings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracles are nm, the JVM's log of its bindings, /proc and jcmd. */
@ParameterizedClass
@MethodSource(Jdk.ALL)
class NativeLookupsIT {
  private static final Path LIBRARY = NativeFixture.library("bindings");
  private static Host host;
  private static Map<String, JsonNode> atFirst;

  @Parameter Jdk jdk;

  @BeforeParameterizedClassInvocation
  static void start(Jdk jdk) {
    host =
        Host.of(Bind_ings.class)
            .jdk(jdk)
            .flags("-Xlog:jni+resolve=debug:file=jni.log", "-XX:TieredStopAtLevel=1")
            .option("maxPause", "30s")
            .arguments(LIBRARY.toString())
            .start();
    host.await("ready");
    atFirst = methods("Bind_ings");
    assertThat(leaked("").at("/classes/0/count").asInt()).isEqualTo(1000);
    host.send("").await("changed");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    host.close();
  }

  private static JsonNode get(String route) {
    return body(200, host.read().get(route));
  }

  private static JsonNode leaked(String query) {
    return get("/native/references?match=Leaked" + query);
  }

  private static Map<String, JsonNode> methods(String type) {
    return get("/native/methods?class=" + type)
        .get("methods")
        .valueStream()
        .collect(
            Collectors.toMap(m -> m.get("name").asText() + m.get("descriptor").asText(), m -> m));
  }

  private static Map<String, String> offsetsBySymbol(String... command) throws IOException {
    String printed =
        new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);
    return Pattern.compile("(?m)^0*(\\p{XDigit}+) [Tt] ([^@\\s]+)")
        .matcher(printed)
        .results()
        .collect(Collectors.toMap(m -> m.group(2), m -> "0x" + m.group(1), (a, b) -> a));
  }

  @Test
  void eachBindingLeadsWhereNmSaysTheFunctionIs() throws IOException {
    Map<String, String> offsets = offsetsBySymbol("nm", LIBRARY.toString());
    Map<String, JsonNode> methods = methods("Bind_ings");
    Map.of(
            "byName()V", "expectedSymbol",
            "café$()V", "expectedSymbol",
            "later()V", "expectedSymbol",
            "overloaded([ILjava/lang/String;)V", "expectedLongSymbol")
        .forEach(
            (name, expected) -> {
              JsonNode method = methods.get(name);
              assertThat(method.get("library").asText()).isEqualTo(LIBRARY.toString());
              assertThat(method.get("symbol")).isEqualTo(method.get(expected));
              assertThat(method.get("offset").asText())
                  .isEqualTo(offsets.get(method.get(expected).asText()));
            });
    assertThat(methods.get("registered()V").has("symbol")).isFalse();
    assertThat(methods.get("registered()V").get("offset").asText())
        .isEqualTo(offsets.get("unexported"));
    for (JsonNode unbound :
        List.of(atFirst.get("later()V"), methods.get("overloaded()V"), methods.get("missing()V"))) {
      assertThat(unbound.get("bound").asBoolean()).isFalse();
      assertThat(unbound.has("library")).isFalse();
    }
  }

  @Test
  void bindingsFromBeforeTheStartAgreeWithTheJvmsLog() throws IOException {
    Map<String, String> offsets =
        offsetsBySymbol("nm", "-D", jdk.home().resolve("lib/libjava.so").toString());
    for (String type :
        List.of("java.lang.System", "java.io.FileOutputStream", "java.lang.Runtime")) {
      Map<String, JsonNode> methods = methods(type);
      Set<String> logged =
          Pattern.compile("native method " + Pattern.quote(type) + "\\.(\\w+)")
              .matcher(
                  Files.readString(
                      host.directory().resolve("jni.log"),
                      java.nio.charset.StandardCharsets.ISO_8859_1))
              .results()
              .map(m -> m.group(1))
              .collect(Collectors.toSet());
      assertThat(logged).isNotEmpty();
      for (JsonNode method : methods.values()) {
        assertThat(method.get("bound").asBoolean())
            .as("%s", method)
            .isEqualTo(logged.contains(method.get("name").asText()));
        if (method.path("library").asText().endsWith("libjava.so")) {
          assertThat(method.get("offset").asText())
              .isEqualTo(offsets.get(method.get("expectedSymbol").asText()));
        }
      }
    }
    assertThat(methods("java.lang.Object").get("hashCode()I").get("symbol").asText())
        .isEqualTo("JVM_IHashCode");
  }

  @Test
  void aClassThatIsNotLinkedIsNotPassedOffAsHavingNoMethods() {
    assertThat(get("/native/methods?class=Bind_ings$Unlinked").get("complete").asBoolean())
        .isFalse();
  }

  @Test
  void librariesAreWhereTheKernelHasThem() throws IOException {
    List<JsonNode> libraries = get("/native/libraries").get("libraries").valueStream().toList();
    List<String> maps = Files.readAllLines(Path.of("/proc/" + host.pid() + "/maps"));
    for (String name : List.of("/bin/java", "/libjvm.so", "/libbindings.so")) {
      String start =
          maps.stream()
              .filter(line -> line.endsWith(name))
              .findFirst()
              .orElseThrow()
              .split("-", -1)[0];
      assertThat(libraries)
          .filteredOn(library -> library.get("path").asText().endsWith(name))
          .extracting(library -> Long.decode(library.get("address").asText()))
          .containsExactly(Long.parseLong(start, 16));
    }
  }

  @Test
  void aLeakOfGlobalReferencesShowsUnderItsClass() {
    JsonNode reply = leaked("");
    assertThat(reply.at("/classes/0/count").asInt()).isEqualTo(1234);
    assertThat(host.jcmd("Thread.print")).contains("JNI global refs: " + reply.get("count") + ",");
    assertThat(leaked("&maxAge=1h").at("/scan/pauseMs")).isEqualTo(reply.at("/scan/pauseMs"));
    assertThat(
            body(422, host.read().get("/native/references?maxPause=0.001ms"))
                .get("detail")
                .asText())
        .contains("maxPause=");
  }
}
