package io.heapside.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class RoutesTest {
  private record Operation(String method, String path, List<String> query, List<String> tokens) {}

  @Test
  void theRouteListAndTheSpecificationAgree() throws IOException {
    String yaml = Files.readString(Path.of("../openapi.yaml"));
    JsonNode specification =
        new ObjectMapper()
            .valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));

    assertThat(Routes.all().stream().map(RoutesTest::served))
        .containsExactlyInAnyOrderElementsOf(described(specification));
  }

  private static Operation served(Route route) {
    String token = route.access().name().toLowerCase(Locale.ROOT) + "Token";
    return new Operation(
        route.method().name().toLowerCase(Locale.ROOT),
        route.path(),
        route.parameters().stream().sorted().toList(),
        route.access() == Access.NONE ? List.of() : List.of(token));
  }

  private static List<Operation> described(JsonNode specification) {
    List<Operation> operations = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : specification.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        if (!method.getKey().equals("parameters")) {
          List<String> query =
              Stream.of(path.getValue(), method.getValue())
                  .flatMap(owner -> owner.path("parameters").valueStream())
                  .map(
                      p ->
                          p.has("$ref") ? specification.at(p.get("$ref").asText().substring(1)) : p)
                  .filter(parameter -> parameter.get("in").asText().equals("query"))
                  .map(parameter -> parameter.get("name").asText())
                  .sorted()
                  .toList();
          operations.add(
              new Operation(method.getKey(), path.getKey(), query, tokens(method.getValue())));
        }
      }
    }
    return operations;
  }

  /** Among alternatives, an empty one means that no token is needed. */
  private static List<String> tokens(JsonNode operation) {
    JsonNode security = operation.required("security");
    return security.valueStream().anyMatch(JsonNode::isEmpty)
        ? List.of()
        : security.valueStream().flatMap(JsonNode::propertyStream).map(Map.Entry::getKey).toList();
  }
}
