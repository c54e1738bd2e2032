package io.heapside.object;

import static io.heapside.object.Viewer.json;
import static io.heapside.object.apps.Vault.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapside.harness.Host;
import io.heapside.object.apps.Vault;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingIT {
  private static final JsonNode MASKED = json("{masked: true}");
  private static final String[] SPELLINGS = {
    SECRET, HexFormat.of().formatHex(SECRET.getBytes(UTF_8))
  };

  @AutoClose
  static Host host =
      Host.of(Vault.class)
          .environment("DB_PASSWORD", SECRET)
          .flags("-Djavax.net.ssl.keyStorePassword=" + SECRET)
          .option("mask", "ssn|iban")
          .option("unmask", "tokenCount")
          .start();

  static Viewer reader;
  static Viewer admin;

  @BeforeAll
  static void connect() {
    host.await("ready");
    reader = new Viewer(host, Host.READ_TOKEN, Vault.class);
    admin = new Viewer(host, Host.ADMIN_TOKEN, Vault.class);
  }

  @Test
  void aReadTokenSeesTheSecretAtNoDepthPlainOrRaw() {
    for (boolean raw : new boolean[] {false, true}) {
      assertThat(reader.get("/classes/Vault", "depth", 10, "raw", raw).asString())
          .contains("alice")
          .doesNotContain(SPELLINGS);
    }
  }

  @Test
  void theAdminTokenSeesItEverywhere() {
    assertThat(admin.at("account.password").get("value").asText()).isEqualTo(SECRET);
    assertThat(admin.at("others", "depth", 3).get("elements"))
        .allMatch(place -> place.toString().contains(SECRET));
  }

  @Test
  void onlySecretNamesAreMaskedAndTheOptionsAdjustThem() {
    JsonNode fields = reader.at("account").get("fields");

    assertThat(fields.properties())
        .filteredOn(field -> !field.getValue().equals(MASKED))
        .map(Object::toString)
        .containsExactly("user=\"alice\"", "tokenCount=3");
    assertThat(reader.at("settings.user").get("value").asText()).isEqualTo("alice");
  }

  @Test
  void aThreadDoesNotGiveAwayItsLocals() {
    assertThat(admin.at("worker.threadLocals", "depth", 4).toString()).contains(SECRET);
    assertThat(reader.at("worker.threadLocals", "depth", 4).toString()).doesNotContain(SECRET);
  }

  @Test
  void theViewsOfAnImmutableMapShowAllButTheSecret() {
    assertThat(reader.at("others[14]").get("elements"))
        .containsExactlyInAnyOrder(json("'alice'"), MASKED);
    assertThat(reader.at("others[15].user").get("value").asText()).isEqualTo("alice");
    assertThat(reader.at("names").get("elements"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrder("user", "db.password");
  }

  @Test
  void theMapBehindAViewThatShowsPlainFieldsIsMaskedByItsKeys() {
    assertThat(reader.at("reversed.m").get("entries"))
        .isEqualTo(
            json("[{key: 'db.password', value: {masked: true}}, {key: 'user', value: 'alice'}]"));
  }

  @Test
  void aPathTellsNothingOfWhatLiesBeyondAMaskedValue() {
    for (String path :
        new String[] {
          "account.password",
          "account.password.value[0]",
          "account.tokens[0]",
          "account.tokens[7]",
          "account.passwords.alice",
          "account.passwords.nobody",
          "settings['db.password']",
          "others[7].DB_PASSWORD"
        }) {
      assertThat(reader.at(path)).as(path).isEqualTo(MASKED);
    }
  }

  /**
   * A listing can hand a read token the id of any of these objects, as the admin token does here.
   */
  @Test
  void noIdOfAHolderOrOfItsInsidesShowsTheSecret() {
    Set<String> ids = new LinkedHashSet<>();
    for (String path : new String[] {"account", "settings", "pairs", "others[4]"}) {
      ids.addAll(admin.at(path, "depth", 5, "raw", true).findValuesAsText("id"));
    }
    for (String path : new String[] {"password", "password.value", "secretText"}) {
      ids.add(admin.idAt("account." + path));
    }

    assertThat(ids).hasSizeGreaterThan(20);
    for (String id : ids) {
      for (boolean raw : new boolean[] {false, true}) {
        JsonNode summary = reader.ok("/objects/" + id, "depth", 5, "raw", raw);
        assertThat(summary.toString()).doesNotContain(SPELLINGS);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "char[]",
        "StringBuilder",
        "java.lang.Object[]",
        "java.util.HashMap$Node",
        "java.util.Map",
        "java.util.List",
        "AtomicReference",
        "java.util.function.Supplier"
      })
  void aListingShowsTheSecretToTheAdminTokenAlone(String type) {
    Object[] query = {"class", type, "limit", 10_000};

    assertThat(reader.ok("/heap/instances", query).toString()).doesNotContain(SPELLINGS);
    assertThat(admin.ok("/heap/instances", query).toString()).contains(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.lang.String", "byte[]"})
  void listedTextIsAllMasked(String type) {
    assertThat(reader.ok("/heap/instances", "class", type, "limit", 200).get("instances"))
        .hasSize(200)
        .allMatch(text -> text.size() == 4 && text.get("masked").asBoolean());
  }

  @Test
  void textWithoutANameKeepsItsIdAndSizeOnly() {
    String id = admin.idAt("account.passphrase");

    assertThat(reader.ok("/objects/" + id))
        .isEqualTo(json("{id: '%s', class: 'char[]', size: 40, masked: true}".formatted(id)));
    assertThat(reader.ok("/objects/" + id, "path", "[0]")).isEqualTo(MASKED);
  }

  @Test
  void maskedKeysCannotBeGuessedThroughAPath() {
    String route = "/objects/" + admin.idAt("account.passwords");

    assertThat(reader.ok(route, "path", "[" + SECRET + "]")).isEqualTo(MASKED);
    assertThat(reader.ok(route, "path", "[wrong]")).isEqualTo(MASKED);
  }
}
