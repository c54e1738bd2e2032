package io.heapside.heap;

import io.heapside.base.Problem;
import io.heapside.config.EngineChoice;
import io.heapside.heap.scan.MemoryLimits;
import io.heapside.heap.scan.ScanFailure;
import io.heapside.heap.scan.Stacks;
import io.heapside.jni.Classes;
import io.heapside.jni.GlobalRoots;
import io.heapside.object.LoaderLabels;
import io.heapside.object.Visibility;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts JNI global references by the class of their objects, one walk at a time. */
public final class GlobalReferences {
  public record Row(String className, String loader, long count) {}

  /** The rows are in descending order of count. */
  public record Census(List<Row> rows, ScanCost cost) {}

  private final LoaderLabels loaders;
  private final DutyBudget duty;
  private final MemoryLimits limits;
  private @Nullable Census last;

  GlobalReferences(LoaderLabels loaders, DutyBudget duty, MemoryLimits limits) {
    this.limits = limits;
    this.loaders = loaders;
    this.duty = duty;
  }

  /** Requests that wait for one walk to end share the next. */
  public Census count(Duration maxPause, Duration maxAge) {
    long oldestAccepted = System.nanoTime() - maxAge.toNanos();
    synchronized (this) {
      if (last == null || last.cost().startedAt() - oldestAccepted < 0) {
        last = walk(maxPause);
      }
      return last;
    }
  }

  private Census walk(Duration maxPause) {
    duty.check();
    Stacks stacks = Stacks.sample();
    if (stacks.coldPause().compareTo(maxPause) > 0) {
      throw refusal(ScanFailure.estimatedOver(stacks.coldPause(), maxPause));
    }
    try {
      stacks.requireRoom(limits);
    } catch (ScanFailure noRoom) {
      throw refusal(noRoom);
    }
    long start = System.nanoTime();
    Class<?>[] all = Classes.loaded();
    Class<?>[] host = Arrays.stream(all).filter(c -> !Visibility.isOwn(c)).toArray(Class<?>[]::new);
    Class<?>[] own = Arrays.stream(all).filter(Visibility::isOwn).toArray(Class<?>[]::new);
    GlobalRoots.Counts counts = GlobalRoots.count(host, own, maxPause.toNanos());
    Duration pause = Duration.ofNanos(counts.pauseNanos());
    Duration duration = Duration.ofNanos(System.nanoTime() - start);
    duty.charge(duration);
    if (!counts.complete()) {
      throw refusal(ScanFailure.abandonedAfter(pause, pause.multipliedBy(4)));
    }
    return new Census(
        rows(host, counts.byClass()),
        new ScanCost(EngineChoice.JVMTI.word(), null, pause, duration, start, 0));
  }

  private static Problem refusal(ScanFailure failure) {
    return Engines.refusal(
        "The walk of the roots gave no answer: " + failure.reason() + ".",
        failure.neededPause(),
        "Try again.");
  }

  private List<Row> rows(Class<?>[] classes, long[] counts) {
    List<Row> rows = new ArrayList<>();
    if (counts[0] > 0) {
      rows.add(new Row(Histogram.UNNAMED, "unknown", counts[0]));
    }
    for (int i = 0; i < classes.length; i++) {
      if (counts[i + 1] > 0) {
        rows.add(new Row(classes[i].getTypeName(), loaders.of(classes[i]), counts[i + 1]));
      }
    }
    rows.sort(Comparator.comparingLong(Row::count).reversed().thenComparing(Row::className));
    return List.copyOf(rows);
  }
}
