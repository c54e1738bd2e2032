package io.heapside.bench.shapes;

import io.heapside.bench.report.Report;
import io.heapside.bench.report.Samples;
import io.heapside.bench.report.Table;
import io.heapside.bench.rig.Jdk;
import io.heapside.bench.rig.Lab;
import io.heapside.bench.scenario.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Times every heap route on heaps of many shapes and sizes. */
public record Shapes(Lab lab, Report report, List<Jdk> jdks, Plan plan) implements Scenario {
  private static final int FIRST_WITH_VIRTUAL_THREADS = 21;

  @Override
  public void run() throws IOException, InterruptedException {
    report.print("## Shapes");
    report.print("On " + lab.jdk().version() + " with G1, one host for each shape.");
    Map<Shape, Map<String, Samples>> bySize = new EnumMap<>(Shape.class);
    for (Shape shape : plan.shapes()) {
      report.print("### " + shape.title);
      List<Jdk> able = jdksFor(shape);
      if (able.isEmpty()) {
        report.print("Left out: it needs a `--jdk` of version 21 or later.");
        continue;
      }
      if (!able.get(0).equals(lab.jdk())) {
        report.print("On " + able.get(0).version() + ".");
      }
      long start = System.nanoTime();
      try {
        String load =
            new Stage(lab, able.get(0), shape)
                .run(
                    subject -> {
                      Visit visit = new Visit(shape, subject, plan, report);
                      report.print(visit.run());
                      if (shape.isReference()) {
                        bySize.put(shape, visit.figures());
                      }
                    });
        if (!load.isEmpty()) {
          report.print(load);
        }
      } catch (IOException e) {
        report.fault(shape + " did not finish: " + e);
      }
      report.progress(shape + " took " + (System.nanoTime() - start) / 1_000_000_000 + " s");
    }
    if (bySize.size() > 1) {
      report.print("### Cost against the size of the heap");
      report.print(growth(bySize));
    }
  }

  private List<Jdk> jdksFor(Shape shape) throws IOException, InterruptedException {
    List<Jdk> able = new ArrayList<>();
    for (Jdk jdk : jdks) {
      if (shape != Shape.VIRTUAL_THREADS || jdk.feature() >= FIRST_WITH_VIRTUAL_THREADS) {
        able.add(jdk);
      }
    }
    return able;
  }

  /** Each cell but a row's first also says how many times the one before it is. */
  private static Table growth(Map<Shape, Map<String, Samples>> bySize) {
    Table table =
        new Table(
            Stream.concat(Stream.of("Figure"), bySize.keySet().stream().map(Objects::toString))
                .toArray(String[]::new));
    var names = new LinkedHashSet<String>();
    bySize.values().forEach(figures -> names.addAll(figures.keySet()));
    for (String name : names) {
      List<String> cells = new ArrayList<>(List.of(name));
      double before = 0;
      for (Map<String, Samples> figures : bySize.values()) {
        Samples figure = figures.get(name);
        double now = figure == null ? 0 : figure.median();
        String factor = before > 0 ? " (" + Samples.format(now / before) + "x)" : "";
        cells.add(figure == null ? "" : figure + factor);
        before = now;
      }
      table.row(cells.toArray());
    }
    return table;
  }
}
