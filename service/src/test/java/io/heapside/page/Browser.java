package io.heapside.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import io.heapside.harness.Host;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from PATH. Whatever looks for something waits until it is there. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1440,1000",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.manage().timeouts().implicitlyWait(PATIENCE);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () -> new AssertionError(program + " is not on PATH. Install chromium-driver."));
  }

  /** Loads the page afresh, at the part of the address after {@code #/}, with no token. */
  Browser visit(Host host, String view) {
    if (driver.getCurrentUrl().startsWith("http")) {
      run("sessionStorage.clear()");
    }
    driver.get("about:blank");
    driver.get(host.url() + "/#/" + view);
    return this;
  }

  Browser signIn(String token) {
    type("[type=password]", token + Keys.ENTER);
    find("main > *");
    return this;
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks the first button or link that has exactly this text. */
  Browser click(String text) {
    By control = By.xpath("(//button|//a)[normalize-space()=\"" + text + "\"]");
    driver.findElement(control).click();
    return this;
  }

  Browser type(String selector, String keys) {
    find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), keys);
    return this;
  }

  Browser press(CharSequence key) {
    driver.switchTo().activeElement().sendKeys(key);
    return this;
  }

  /** Waits until the first such element's visible text has all the parts, and returns that text. */
  String sees(String selector, String... parts) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    String text = "";
    while (System.nanoTime() < deadline) {
      try {
        text = find(selector).getDomProperty("innerText").replaceAll("\\s+", " ");
        if (Stream.of(parts).allMatch(text::contains)) {
          return text;
        }
      } catch (StaleElementReferenceException redrawn) {
        // The next round finds its successor.
      }
      LockSupport.parkNanos(50_000_000);
    }
    throw new AssertionError("%s lacks one of %s: %s".formatted(selector, List.of(parts), text));
  }

  long count(String selector) {
    return (Long) run("return document.querySelectorAll(arguments[0]).length", selector);
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Clicks a button that copies, and returns what the clipboard then holds. */
  String copy(String scope, String label) {
    driver.setPermission("clipboard-read", "granted");
    find(scope).findElement(By.xpath(".//button[.='" + label + "']")).click();
    find(scope + " .done");
    return (String) run("return navigator.clipboard.readText()");
  }

  void reload() {
    driver.navigate().refresh();
  }

  void back() {
    driver.navigate().back();
  }

  /** Errors, warnings and violations of the CSP since the last call. */
  List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Chromium logs each refused request. This takes the one that a test has caused. */
  void wasRefused(int status) {
    assertThat(console()).singleElement().asString().contains("status of " + status);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
