package io.heapside.page;

import static io.heapside.harness.Host.ADMIN_TOKEN;
import static io.heapside.harness.Host.READ_TOKEN;
import static io.heapside.page.apps.Orders.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapside.harness.Host;
import io.heapside.harness.IdleApp;
import io.heapside.page.apps.Orders;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@Tag("slow")
class PageIT {
  @AutoClose
  static Host host =
      Host.of(Orders.class)
          .brief()
          .option("maxPause", "30s")
          .option("config", Path.of("src/test/resources/page-watches.yaml").toAbsolutePath())
          .start();

  @AutoClose static Browser browser = new Browser();

  @BeforeAll
  static void awaitTheOrders() {
    host.await("ready");
  }

  @AfterEach
  void noTextBecameMarkupAndTheConsoleIsClean() {
    assertThat(browser.count("img, b")).isZero();
    assertThat(browser.console()).isEmpty();
  }

  private static int scans() {
    return host.read().get("/heap/scans").path("total");
  }

  private static String ledger() {
    return host.read()
        .get("/classes/" + Orders.class.getName() + "?depth=2")
        .path("classes[0].statics.LEDGERS.entries[0].value.id");
  }

  private static String balance() {
    return host.read().get("/objects/" + ledger()).path("fields.balance");
  }

  @Test
  void theTokenIsAskedForAndKeptForTheTabAlone() {
    browser.visit(host, "").type("input", "wrong" + Keys.ENTER).sees(".problem", "not valid");
    browser.wasRefused(401);
    browser.type("input", Host.METRICS_TOKEN + Keys.ENTER).sees(".problem", "metrics token");
    browser.signIn(" " + READ_TOKEN + " ").reload();
    browser.sees("header", "read token");
    assertThat(browser.run("return localStorage.length + document.cookie")).isEqualTo("0");
    assertThat(browser.run("return performance.getEntries().map(entry => entry.name).join()"))
        .asString()
        .contains("/jvm")
        .doesNotContain(READ_TOKEN);
    browser.click("Sign out").find("[type=password]");
    assertThat(browser.run("return sessionStorage.length")).isEqualTo(0L);
  }

  @Test
  void theOverviewChartsMemoryAndWatchesAndListsTheChecks() {
    browser.visit(host, "").signIn(READ_TOKEN);
    browser.sees("main", "pid " + host.pid(), "deadlock UP", "committed", "backlog ok", "10,000");
    browser.sees("main", "title=" + MARKUP, "broken failed");
    assertThat(browser.count("canvas")).isEqualTo(4);
  }

  @Test
  void noLinkScansByItself() {
    int before = scans();
    browser.visit(host, "instances?class=Order&ask=fresh").signIn(ADMIN_TOKEN).find(".gate");
    String[] views = {
      "suspects",
      "histogram",
      "histogram?since=latest",
      "dominators",
      "dominators?node=" + ledger(),
      "paths?class=Order",
      "object?id=" + ledger(),
      "threads"
    };
    for (String view : views) {
      browser.run(
          "document.querySelector('main').replaceChildren(); location.hash = '/' + arguments[0]",
          view);
      browser.find(".gate");
    }
    assertThat(scans()).isEqualTo(before);
  }

  @Test
  void theHistogramSearchesSortsAndShowsGrowth() {
    browser.visit(host, "histogram").signIn(READ_TOKEN).click("Count the heap");
    browser.sees(".cost", "aused the application", " ms");
    assertThat(browser.run("return document.querySelector('main').scrollHeight < innerHeight"))
        .as("the table scrolls by itself")
        .isEqualTo(true);
    browser.press("/").press("orders$").click("Objects");
    browser.sees("tr[aria-rowindex]", "Orders$Order 10,000");
    browser.click("Objects").sees("tr[aria-rowindex]", "Orders$Ledger 1");
    assertThat(browser.copy("header", "Copy link"))
        .isEqualTo(host.url() + "/#/histogram?match=orders%24&sort=count&order=asc");

    browser.click("Take a baseline").sees(".gate", "The baseline of");
    host.send("").await("refunded");
    browser.click("Compare now").sees(".table", "Orders$Refund", "+777", "Orders.REFUNDS");
  }

  @Test
  void instancesAreFilteredPagedAndSortedWithOneScan() {
    browser.visit(host, "instances").signIn(READ_TOKEN).type("#class", "Orders$Order");
    browser.type("[name=where]", "note != 'plain'" + Keys.ENTER);
    browser.sees(".panel", "10,000 live", "5,000 match", "100 of 5,000 rows shown", MARKUP);
    int before = scans();
    browser.click("Show more").sees(".totals", "200 of 5,000");
    browser.click("number").sees("tr[aria-rowindex]", " 9998 ");
    browser.find("td a").sendKeys(Keys.ARROW_DOWN);
    browser.press(Keys.ENTER).sees("aside", "number 9996");
    browser.type("[name=orderBy]", "" + Keys.DELETE).type("[name=groupBy]", "note" + Keys.ENTER);
    browser.sees(".table", MARKUP + " 5,000");
    assertThat(scans()).isEqualTo(before);
  }

  @Test
  void instancesCanShowWhatEachRetains() {
    browser.visit(host, "instances?class=Orders$Ledger&retained=true").signIn(READ_TOKEN);
    browser.click("Find instances").sees(".table", "Size Retained", "KiB");
  }

  @Test
  void tenThousandRowsScrollWithFewInTheDocument() {
    browser.visit(host, "instances?class=Orders$Order&orderBy=number&limit=10000");
    browser.signIn(READ_TOKEN).click("Find instances").find(".table");
    browser.run("document.querySelector('.table').scrollTop = 1e7");
    browser.sees("tr[aria-rowindex='10001']", " 9999 ");
    assertThat(browser.count("tr")).isLessThan(200);
  }

  @Test
  void anIncompleteResultAndABadFilterSaySo() {
    browser.visit(host, "instances?class=Orders$Order&where=100/number>1").signIn(READ_TOKEN);
    browser.click("Find instances").sees(".notice", "Incomplete", "1 instance");
    browser.type("[name=where]", "nmber == 1" + Keys.ENTER).sees(".problem", "nmber", "number");
    browser.wasRefused(400);
  }

  @Test
  void theInspectorOpensInPlaceAndShowsValuesExactly() {
    browser.visit(host, "class?class=" + Orders.class.getName()).signIn(READ_TOKEN);
    browser.click("LEDGERS").click(MARKUP).click("notes");
    String tree = browser.sees(".tree", MARKUP + " " + MARKUP, "password masked", "abc\\u202edef");
    assertThat(tree)
        .contains("balance " + balance(), "length 12,003 cut")
        .doesNotContain("hunter2");
    browser.click("essay").sees(".tree", "10,000 of 12,003 shown");
    assertThat(browser.click("Show more").sees(".tree", "xend")).doesNotContain("Write…");
  }

  @Test
  void aWriteOrCallRunsOnlyOnceItIsConfirmed() throws IOException {
    browser.visit(host, "object?id=" + ledger()).signIn(ADMIN_TOKEN).sees(".tree", "hunter2");
    browser.find("[title='Write balance']").sendKeys(Keys.ENTER);
    browser.press("9007199254740995" + Keys.ENTER).sees("dialog", "balance = 9007199254740995");
    assertThat(balance()).isEqualTo("9007199254740993");
    browser.click("Write it").sees("dialog", "It was: 9007199254740993");
    assertThat(balance()).isEqualTo("9007199254740995");
    browser.press(Keys.ESCAPE).sees(".tree", "balance 9007199254740995");

    browser.click("Call…").type("[name=method]", "stamp");
    browser.type("[name=args]", "9007199254740997, \"it's $HOME `id` \\\\\"" + Keys.ENTER);
    String curl = browser.copy("dialog", "Copy as curl");
    assertThat(host.out().toString()).doesNotContain("stamped");
    browser.click("Call it").sees("dialog", "It returned: it's $HOME `id` \\");
    String stamped = host.await("stamped 9007199254740997");
    assertThat(curl).doesNotContain(ADMIN_TOKEN);
    assertThat(inShell(curl)).contains("\"result\"");
    assertThat(host.await("stamped")).isEqualTo(stamped);

    browser.click("Back").type("[name=method]", "fail").type("[name=args]", " " + Keys.ENTER);
    browser.click("Call it").sees(".problem", "IllegalStateException: " + MARKUP);
    browser.wasRefused(422);
  }

  private static String inShell(String command) throws IOException {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true);
    shell.environment().put("TOKEN", ADMIN_TOKEN);
    shell.environment().put("no_proxy", "*");
    return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void anObjectShowsItsPathItsSizeAndItsReferrers() {
    browser.visit(host, "object?id=" + ledger()).signIn(READ_TOKEN).click("Find the path");
    browser.sees(".chain", "GC root", "Orders.LEDGERS", MARKUP, "Orders$Ledger");
    browser.click("Measure").sees(".table", "Orders$Ledger 1");
    browser.click("Find referrers").sees("main", "Holder Through", "HashMap");
  }

  @Test
  void suspectsPathsAndTheTreemapShareOneAnalysis() {
    browser.visit(host, "suspects").signIn(READ_TOKEN).click("Look for leaks");
    browser.sees(".card", "Orders.BACKLOG", "Orders$Order 10,000", "GC root", "by position");
    int before = scans();
    browser
        .press("6")
        .type("#class", "Orders$Order" + Keys.ENTER)
        .sees(".card", "BACKLOG", "100.0%");
    browser.click("Dominators").click("Analyse the heap").sees(".treemap", "10,000 × Orders$Order");
    browser.find(".treemap [title^='" + Orders.class.getName() + "$Order']").click();
    browser.sees(".trail", "ArrayList", "Object[]", "10,000 × Orders$Order");
    browser.sees(".totals", "10,000 objects", "the 100 largest");
    browser.click("Zoom").sees(".table", "HeapByteBuffer", "Order.scan");
    browser.back();
    browser.sees(".totals", "10,000 objects");
    browser.click("Group by class").sees(".table", "10,000 " + Orders.class.getName() + "$Order");
    assertThat(scans()).isEqualTo(before);

    String clickAndRead = "arguments[0].click(); return document.querySelector('.panel').innerText";
    assertThat(browser.run(clickAndRead, browser.find("button.scan")))
        .asString()
        .contains("Cancel");
    browser.sees(".cost", "Paused the application");
    assertThat(scans()).isEqualTo(before + 1);
  }

  @Test
  void zoomingIntoAReplacedAnalysisAsksBeforeItStartsAgain() {
    browser.visit(host, "dominators").signIn(READ_TOKEN).click("Analyse the heap");
    browser.sees(".treemap", "10,000 × Orders$Order");
    host.read().get("/heap/suspects").then().statusCode(200);
    int before = scans();
    browser.click("Zoom").sees(".problem", "replaced");
    assertThat(browser.console()).isNotEmpty().allMatch(line -> line.contains("status of 410"));
    browser.click("Start from the top").sees(".cost", "Reused a scan");
    assertThat(scans()).isEqualTo(before);
  }

  @Test
  void threadsShowTheirStacks() {
    browser.visit(host, "threads").signIn(READ_TOKEN).click("Take the stacks").click(MARKUP);
    browser.sees("aside", MARKUP, "Orders.main");
  }

  @Test
  void aScanOverTheBudgetOffersALargerPause() {
    try (Host strict =
        Host.of(IdleApp.class)
            .brief()
            .option("maxPause", "1ms")
            .option("scanDuty", "0.01%")
            .option("scanBurst", "1ms")
            .start()) {
      browser.visit(strict, "histogram").signIn(READ_TOKEN).click("Count the heap");
      String offer =
          browser.sees(".problem", "maxPause=").replaceAll(".*maxPause=(\\d+ms).*", "$1");
      browser.wasRefused(422);
      browser.click("Retry, and allow a pause of " + offer).sees(".table", "java.lang.String");
      assertThat(browser.copy("main", "Copy as curl")).contains("maxPause=" + offer);

      browser.click("Scan again").sees(".panel", "(422)", "java.lang.String");
      browser.wasRefused(422);
      browser.find(".problem button").click();
      browser.sees(".panel", "(429)", "Try again at", "java.lang.String");
      browser.wasRefused(429);
      browser.visit(host, "");
    }
  }
}
