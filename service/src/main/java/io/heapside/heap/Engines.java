package io.heapside.heap;

import io.heapside.base.Problem;
import io.heapside.config.EngineChoice;
import io.heapside.heap.ScanTotals.Refusal;
import io.heapside.heap.scan.HeapScanner;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.Selection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the engines that a caller allows, in order, within one pause budget for them all. */
final class Engines {
  private final HeapScanner snapshot;
  private final HeapScanner jvmti;
  private final Scheduler scheduler;

  Engines(HeapScanner snapshot, HeapScanner jvmti, Scheduler scheduler) {
    this.snapshot = snapshot;
    this.jvmti = jvmti;
    this.scheduler = scheduler;
  }

  /** A null selection asks for the counts of all classes. */
  SharedScan scan(@Nullable Selection selection, ScanOptions options) {
    return scanFor(selection == null ? List.of() : List.of(selection), options);
  }

  SharedScan scanFor(List<Selection> selections, ScanOptions options) {
    long start = System.nanoTime();
    List<String> reasons = new ArrayList<>();
    Duration spent = Duration.ZERO;
    Duration needed = Duration.ZERO;
    for (HeapScanner scanner : allowedBy(options.engine())) {
      Duration lost = Duration.ofNanos(System.nanoTime() - start);
      try {
        SharedScan shared = attempt(scanner, selections, options, options.maxPause().minus(spent));
        if (reasons.isEmpty()) {
          return shared;
        }
        scheduler.totals().fellBack();
        return shared.costing(shared.cost().because(reasons.get(0)).plus(spent, lost));
      } catch (ScanFailure failure) {
        reasons.add("The " + scanner.name() + " engine gave no answer: " + failure.reason() + ".");
        spent = spent.plus(failure.pause());
        needed = needed.isZero() ? failure.neededPause() : needed;
      }
    }
    scheduler.totals().refused(needed.isZero() ? Refusal.UNAVAILABLE : Refusal.MAX_PAUSE);
    String remedy = options.engine() == EngineChoice.AUTO ? "Try again." : "Try engine=auto.";
    throw refusal(String.join(" ", reasons), needed, remedy);
  }

  Forecast forecast(EngineChoice choice, Duration maxPause) {
    List<String> reasons = new ArrayList<>();
    for (HeapScanner scanner : allowedBy(choice)) {
      try {
        Duration pause = estimateWithin(scanner, maxPause);
        scanner.checkMemory();
        if (reasons.isEmpty()) {
          reasons.add(
              choice == EngineChoice.AUTO
                  ? "It is the first choice, and suits this JVM."
                  : "The option engine asks for it.");
        }
        return new Forecast(scanner.name(), String.join(" ", reasons), pause);
      } catch (ScanFailure failure) {
        reasons.add("The " + scanner.name() + " engine cannot serve: " + failure.reason() + ".");
      }
    }
    return new Forecast("none", String.join(" ", reasons), null);
  }

  private static Duration estimateWithin(HeapScanner scanner, Duration budget) throws ScanFailure {
    Duration estimate = scanner.estimatePause();
    if (estimate.compareTo(budget) > 0) {
      throw ScanFailure.estimatedOver(estimate, budget);
    }
    return estimate;
  }

  private List<HeapScanner> allowedBy(EngineChoice choice) {
    return switch (choice) {
      case AUTO -> List.of(snapshot, jvmti);
      case SNAPSHOT -> List.of(snapshot);
      case JVMTI -> List.of(jvmti);
    };
  }

  private SharedScan attempt(
      HeapScanner scanner, List<Selection> selections, ScanOptions options, Duration budget)
      throws ScanFailure {
    estimateWithin(scanner, budget);
    return scheduler.scan(scanner, selections, budget, options.callerLeft());
  }

  /** The remedy is for a failure that a longer pause would not cure. */
  static Problem refusal(String reasons, Duration needed, String remedy) {
    if (needed.isZero()) {
      return new Problem(Problem.Kind.UNAVAILABLE, reasons + " " + remedy);
    }
    long generous = 100 * (2 * needed.toMillis() / 100 + 1);
    return new Problem(
            Problem.Kind.UNPROCESSABLE,
            reasons + " If the application can bear it, pass maxPause=" + generous + "ms.")
        .with("estimatedPauseMs", needed.toMillis())
        .with("suggestedMaxPause", generous + "ms");
  }
}
