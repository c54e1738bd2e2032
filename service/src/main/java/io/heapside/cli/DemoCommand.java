package io.heapside.cli;

import io.heapside.config.Options;
import io.heapside.config.SetupException;
import io.heapside.config.Syntax;
import java.net.BindException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Starts Heapside beside a leaking shop, and prints the requests that find the leak. */
@Command(name = "demo", description = "Run a small shop that leaks, with Heapside inside.")
final class DemoCommand implements Callable<Integer> {
  private static final String TOUR =
      """

      A shop is open in this JVM. It has 25 carts in use, yet its heap keeps growing.
      Paste these lines into another terminal to see why. Ctrl-C closes the shop.

      # What is alive? Thousands of carts, and as many listeners.
      %s

      # Count the carts and look inside three. Secrets are masked.
      %s

      # The checkout still holds a listener for every cart that has expired.
      %s

      # Or open %s/ in a browser, and sign in with the token in %s.
      """;

  private final Function<Options, Service> starter;
  private final ClassLoader demoLoader;

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = Port.class,
      description = "The port on 127.0.0.1; 0 takes any free one. Default: 7420.")
  @Nullable Integer port;

  DemoCommand(Function<Options, Service> starter, ClassLoader demoLoader) {
    this.starter = starter;
    this.demoLoader = demoLoader;
  }

  @Override
  public Integer call() throws ReflectiveOperationException {
    Service service = start();
    Object shop = demoLoader.loadClass("io.heapside.demo.Shop").getMethod("open").invoke(null);
    Curl curl = Curl.here(service.endpoint());
    System.out.println(
        TOUR.formatted(
            curl.line("/heap/histogram?match=io.heapside.demo"),
            curl.line("/heap/instances?class=Cart&limit=3&depth=2"),
            curl.line(
                "/objects/" + service.idOf(shop) + "?path=checkout.listeners&limit=3&depth=3"),
            curl.url(),
            service.endpoint().tokenFile().orElse("$" + Options.TOKEN_VARIABLE)));
    return ExitCode.OK;
  }

  private Service start() {
    try {
      return starter.apply(Options.load(port == null ? "" : "port=" + port, System.getenv()));
    } catch (SetupException e) {
      if (e.getCause() instanceof BindException) {
        throw new SetupException(
            e.getMessage() + " For the demo: --port N, or --port 0 for any free port.");
      }
      throw e;
    }
  }

  static final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return Syntax.PORT
          .parse(text)
          .orElseThrow(
              () -> new TypeConversionException("'" + text + "' is not " + Syntax.PORT.expected()));
    }
  }
}
