package io.heapside.monitor.watch;

import io.heapside.base.Log;
import io.heapside.config.Options;
import io.heapside.config.Section;
import io.heapside.config.SetupException;
import io.heapside.config.Syntax;
import io.heapside.heap.Heap;
import io.heapside.heap.ScanCost;
import io.heapside.monitor.health.Check;
import io.heapside.monitor.health.Verdict;
import io.heapside.object.Inspector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The config file's watches, checks and classes. A bad one is logged and shows as failed, and the
 * others still run.
 */
public final class Watches implements AutoCloseable {
  private static final int MAX_OF_A_KIND = 200;

  private final List<BiFunction<Boolean, Function<Object, String>, Reading>> watches =
      new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();
  private final List<Supplier<ClassCount>> classes = new ArrayList<>();
  private final Set<String> reported = new HashSet<>();
  private final Inspector inspector;
  private final Finder finder;

  public Watches(Options options, Heap heap, Inspector inspector) {
    this.inspector = inspector;
    finder = new Finder(heap, inspector, options);
    LabelText labelText = new LabelText();
    define(
        "watch",
        options.watches(),
        section -> section.require("name", Watch.NAME),
        (name, section) ->
            watches.add(new Watch(name, section, inspector.model(), finder, labelText)::read),
        bad -> watches.add((showsText, ids) -> bad));
    define(
        "check",
        options.checks(),
        Watches::checkName,
        (name, section) ->
            addCheck(name, Verdict.NOT_RUN, new Condition(section, inspector.model(), finder)),
        bad -> {
          Verdict down = new Verdict(false, bad.status().detail());
          addCheck(bad.name(), down, () -> down);
        });
    define(
        "class",
        options.classes(),
        section -> section.as("class", Syntax.TEXT),
        this::addClass,
        bad -> classes.add(() -> new ClassCount(bad.name(), bad.origin(), bad.status(), 0, 0)));
  }

  private void define(
      String kind,
      List<Section> sections,
      Function<Section, String> naming,
      BiConsumer<String, Section> good,
      Consumer<Reading> bad) {
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < sections.size(); i++) {
      Section section = sections.get(i);
      String name = "#" + (i + 1);
      try {
        if (i == MAX_OF_A_KIND) {
          throw section.fault("it and all after it are past the limit of " + MAX_OF_A_KIND);
        }
        String given = naming.apply(section);
        if (given.startsWith("#") || !taken.add(given)) {
          throw section.fault("the name '" + given + "' is taken. Give each its own");
        }
        name = given;
        good.accept(name, section);
      } catch (SetupException e) {
        report(kind + " " + name, String.valueOf(e.getMessage()));
        bad.accept(Reading.broken(name, section.origin(), e.getMessage()));
      }
      if (i == MAX_OF_A_KIND) {
        return;
      }
    }
  }

  private static String checkName(Section section) {
    String name = section.require("name", Syntax.TEXT);
    if (name.matches("gc|deadlock|appPort")) {
      throw section.fault("the name '" + name + "' is a built-in check's. Choose another");
    }
    return name;
  }

  private void addCheck(String name, Verdict first, Supplier<Verdict> test) {
    checks.add(new Check(name, first, test, System::nanoTime));
  }

  private void addClass(String name, Section section) {
    Source source = finder.sourceOf(Target.counting(name));
    String origin = section.origin();
    classes.add(
        () -> {
          Source.Found found = source.found();
          return new ClassCount(name, origin, found.status(), found.count(), found.bytes());
        });
  }

  public void start() {
    finder.start(this::reportFailures);
  }

  /** Some mistakes show only on real objects. It makes no ids. */
  private void reportFailures() {
    for (var watch : watches) {
      Reading reading = watch.apply(true, object -> "");
      String detail = reading.status().detail();
      if (reading.status().state() == Status.State.FAILED && detail != null) {
        report("watch " + reading.name(), detail + " It is defined " + reading.origin() + ".");
      }
    }
  }

  /** Once for each, so that a lasting failure does not fill the log. */
  private void report(String what, String cause) {
    if (reported.add(what)) {
      Log.line(what + " failed: " + cause);
    }
  }

  /**
   * Evaluates every watch now.
   *
   * @param showsText whether the caller may see text from the heap
   */
  public List<Reading> read(boolean showsText) {
    return watches.stream()
        .map(watch -> watch.apply(showsText, inspector.handles()::idOf))
        .toList();
  }

  public List<ClassCount> classCounts() {
    return classes.stream().map(Supplier::get).toList();
  }

  public List<Check> checks() {
    return checks;
  }

  /** The last background scan that gave a result. */
  public @Nullable ScanCost lastScan() {
    return finder.lastScan();
  }

  @Override
  public void close() {
    finder.close();
  }
}
