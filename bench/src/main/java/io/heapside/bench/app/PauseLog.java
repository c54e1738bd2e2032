package io.heapside.bench.app;

import static java.util.stream.Collectors.joining;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Notes the length of each young collection. */
final class PauseLog {
  private final BlockingQueue<Long> pauses = new LinkedBlockingQueue<>();

  void start() {
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener((notice, unused) -> note(notice), null, null);
    }
  }

  private void note(Notification notice) {
    var info = GarbageCollectionNotificationInfo.from((CompositeData) notice.getUserData());
    if (info.getGcAction().contains("minor")) {
      pauses.add(info.getGcInfo().getDuration());
    }
  }

  /** The milliseconds of those since the last call, with spaces between. */
  String take() {
    List<Long> taken = new ArrayList<>();
    pauses.drainTo(taken);
    return taken.stream().map(String::valueOf).collect(joining(" "));
  }
}
