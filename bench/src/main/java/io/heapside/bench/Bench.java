package io.heapside.bench;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.rig.Jdk;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.rig.Program;
import io.heapside.bench.scenario.Busy;
import io.heapside.bench.scenario.Footprint;
import io.heapside.bench.scenario.Histogram;
import io.heapside.bench.scenario.Instances;
import io.heapside.bench.scenario.ManyThreads;
import io.heapside.bench.scenario.OpenHost;
import io.heapside.bench.scenario.Probes;
import io.heapside.bench.scenario.Requests;
import io.heapside.bench.scenario.Retention;
import io.heapside.bench.scenario.Scenario;
import io.heapside.bench.scenario.Scrape;
import io.heapside.bench.scenario.Where;
import io.heapside.bench.shapes.Engine;
import io.heapside.bench.shapes.Plan;
import io.heapside.bench.shapes.Route;
import io.heapside.bench.shapes.Shape;
import io.heapside.bench.shapes.Shapes;
import io.heapside.bench.soak.Soak;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind bench/run. */
@Command(
    name = "bench/run",
    description =
        "Runs Heapside beside its peers and prints Markdown. Exits with 1 on a wrong answer.",
    showDefaultValues = true,
    sortOptions = false)
public final class Bench implements Callable<Integer> {
  private enum Name {
    INSTANCES,
    HISTOGRAM,
    THREADS,
    BUSY,
    FOOTPRINT,
    REQUESTS,
    WHERE,
    RETENTION,
    PROBES,
    SCRAPE,
    SHAPES,
    SOAK,
    HOST,
    BUSY_HOST;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Parameters(paramLabel = "SCENARIO", description = "Any of: ${COMPLETION-CANDIDATES}.")
  private List<Name> names =
      List.of(
          Name.INSTANCES,
          Name.HISTOGRAM,
          Name.THREADS,
          Name.BUSY,
          Name.FOOTPRINT,
          Name.REQUESTS,
          Name.WHERE,
          Name.RETENTION,
          Name.PROBES,
          Name.SCRAPE);

  @Option(
      names = "--runs",
      paramLabel = "N",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Turns for each tool. Default: 3, but 1 for retention.")
  private Optional<Integer> chosenRuns = Optional.empty();

  @Option(names = "--seconds", paramLabel = "N", description = "The length of a run of wrk.")
  private int seconds = 3;

  @Option(names = "--sessions", paramLabel = "N", description = "Size of the reference heap.")
  private int sessions = 2_500_000;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "The hosts' JDK. The soak and shapes take several.")
  private List<Path> jdkHomes = List.of(Path.of(System.getProperty("java.home")));

  @Option(names = "--flag", paramLabel = "FLAG", description = "A further JVM flag for every host.")
  private List<String> flags = new ArrayList<>();

  @Option(
      names = "--peer-limit",
      paramLabel = "N",
      description = "Stops Shark at N times Heapside's time; 0 lets it finish.")
  private int peerLimit = 30;

  @Option(
      names = "--shapes",
      paramLabel = "NAME",
      split = ",",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "For shapes, any of: ${COMPLETION-CANDIDATES}.")
  private List<Shape> shapes = List.of(Shape.values());

  @Option(names = "--engines", paramLabel = "NAME", split = ",", description = "For shapes.")
  private List<Engine> engines = List.of(Engine.values());

  @Option(
      names = "--routes",
      paramLabel = "NAME",
      split = ",",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "For shapes, any of: ${COMPLETION-CANDIDATES}.")
  private List<Route> routes = List.of();

  @Option(names = "--snapshots", paramLabel = "N", description = "The soak's length.")
  private int snapshots = 10_000;

  @Option(names = "--gc", paramLabel = "NAME", split = ",", description = "The soak's collectors.")
  private List<String> collectors = List.of("G1", "Parallel", "Serial", "Shenandoah");

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  private final Report report = new Report();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (chosenRuns.orElse(1) < 1
        || seconds < 1
        || snapshots < 1
        || sessions < 1000
        || peerLimit < 0) {
      System.err.println(
          "--runs, --seconds and --snapshots must be at least 1, --sessions at least 1000,"
              + " and --peer-limit at least 0.");
      return CommandLine.ExitCode.USAGE;
    }
    Path project = Path.of(System.getProperty("bench.root"));
    Path scratch = Files.createTempDirectory(project.resolve("bench/target"), "run");
    Lab lab = new Lab(project, scratch, jdks().get(0), flags, sessions);
    report.print(machine());
    if (!List.of(Name.SOAK, Name.SHAPES).containsAll(names)) {
      report.print(conditions(lab));
    }
    for (Name name : names) {
      long start = System.nanoTime();
      try {
        scenario(name, lab).run();
      } catch (IOException | RuntimeException e) {
        report.fault(name + " did not finish: " + e);
      }
      report.progress(name + " took " + (System.nanoTime() - start) / 1_000_000_000 + " s");
    }
    int status = report.finish();
    if (status == 0) {
      Program.output(List.of("rm", "-r", scratch.toString()));
    } else {
      report.progress("the hosts' files are in " + scratch);
    }
    return status;
  }

  private List<Jdk> jdks() {
    return jdkHomes.stream().map(home -> new Jdk(home.toAbsolutePath())).toList();
  }

  private Scenario scenario(Name name, Lab lab) {
    int runs = chosenRuns.orElse(name == Name.RETENTION ? 1 : 3);
    return switch (name) {
      case INSTANCES -> new Instances(lab, report, runs);
      case HISTOGRAM -> new Histogram(lab, report, runs);
      case THREADS -> new ManyThreads(lab, report, runs);
      case BUSY -> new Busy(lab, report, runs);
      case FOOTPRINT -> new Footprint(lab, report, runs);
      case REQUESTS -> new Requests(lab, report, runs, seconds);
      case WHERE -> new Where(lab, report, runs);
      case RETENTION -> new Retention(lab, report, runs, peerLimit);
      case PROBES -> new Probes(lab, report, runs, seconds);
      case SCRAPE -> new Scrape(lab, report, runs, seconds);
      case SHAPES -> new Shapes(lab, report, jdks(), new Plan(shapes, engines, routes));
      case SOAK -> new Soak(lab, report, jdks(), collectors, snapshots);
      case HOST -> new OpenHost(lab, report, false);
      case BUSY_HOST -> new OpenHost(lab, report, true);
    };
  }

  private static String machine() throws IOException, InterruptedException {
    String processor =
        Program.find("^Model name: +(.*)", Program.output(List.of("env", "LC_ALL=C", "lscpu")));
    String kilobytes =
        Program.find("^MemTotal: +(\\d+)", Files.readString(Path.of("/proc/meminfo")));
    return "Machine: %s, %d cores, %s GB, Linux %s."
        .formatted(
            processor,
            Runtime.getRuntime().availableProcessors(),
            Samples.format(Long.parseLong(kilobytes) * 1024 / 1e9),
            System.getProperty("os.version"));
  }

  private String conditions(Lab lab) throws IOException, InterruptedException {
    List<String> allFlags = new ArrayList<>(Lab.REFERENCE_FLAGS);
    allFlags.addAll(flags);
    return String.format(
        Locale.ROOT,
        "Host: %s with `%s` and %,d sessions."
            + " Figures are medians, with the least and the greatest in brackets.",
        lab.jdk().version(),
        String.join(" ", allFlags),
        sessions);
  }
}
