package io.heapside.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.heapside.harness.Host;
import io.heapside.harness.IdleApp;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PageFilesIT {
  private static final Pattern REFERENCE =
      Pattern.compile("(?:\"page/|(?:from|import) \"\\./)([^\"]+)\"");

  @AutoClose static Host host = Host.of(IdleApp.class).brief().start();

  @Test
  void thePageAndAllThatItLoadsNeedNoTokenAndCarryAStrictPolicy() {
    List<String> paths = new ArrayList<>(List.of("/"));
    for (int i = 0; i < paths.size(); i++) {
      Response file = host.anonymous().get(paths.get(i));
      assertThat(file.statusCode()).as(paths.get(i)).isEqualTo(200);
      assertThat(file.header("X-Content-Type-Options")).isEqualTo("nosniff");
      assertThat(file.header("Content-Security-Policy"))
          .contains("default-src 'none'", "frame-ancestors 'none'", "trusted-types 'none'")
          .doesNotContain("unsafe", "*", ":");
      REFERENCE
          .matcher(file.asString())
          .results()
          .map(found -> "/page/" + found.group(1))
          .filter(path -> !paths.contains(path))
          .forEachOrdered(paths::add);
    }
    assertThat(paths).contains("/page/uPlot.esm.js", "/page/d3-hierarchy.min.js", "/page/icon.svg");
  }

  @Test
  void nothingElseInTheJarIsServed() {
    for (String name :
        List.of("absent.js", "index.html", "..%2Fopenapi.yaml", "..%2Fpage%2Fapi.js")) {
      int status = host.anonymous().urlEncodingEnabled(false).get("/page/" + name).statusCode();
      assertThat(status).as(name).isIn(400, 404);
    }
  }

  @Test
  void aCallerLearnsWhichTokenItHolds() {
    host.anonymous().get("/access").then().statusCode(401);
    host.metrics().get("/access").then().body("access", equalTo("metrics"));
    host.read().get("/access").then().body("access", equalTo("read"));
    host.admin().get("/access").then().body("access", equalTo("admin"));
  }
}
