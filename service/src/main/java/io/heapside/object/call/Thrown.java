package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.jni.Members;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes what a call threw. That runs application code, since its methods can be overridden. */
final class Thrown {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_FRAMES = 100;
  private static final int MAX_MESSAGE = 10_000;

  /** The first frame that is Heapside's, below those of the called code. */
  private static final Set<String> CALLERS =
      Set.of(Members.class.getName(), HostClasses.class.getName(), Aggregates.class.getName());

  private Thrown() {}

  static Problem problem(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Map<String, Object>> chain = new ArrayList<>();
    for (Throwable link = thrown;
        link != null && chain.size() <= MAX_CAUSES && seen.add(link);
        link = orNull(link::getCause)) {
      chain.add(describe(link));
    }
    Map<String, Object> exception = chain.remove(0);
    exception.put("causes", chain);
    return new Problem(
            Problem.Kind.UNPROCESSABLE,
            "The code threw %s. The member exception has its message, causes and stack."
                .formatted(thrown.getClass().getName()))
        .with("exception", exception);
  }

  private static Map<String, Object> describe(Throwable thrown) {
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("class", thrown.getClass().getName());
    String message = orNull(thrown::getMessage);
    List<String> stack = orNull(() -> frames(thrown));
    if (message != null) {
      description.put("message", message.substring(0, Math.min(message.length(), MAX_MESSAGE)));
    }
    description.put("stack", stack == null ? List.of() : stack.stream().limit(MAX_FRAMES).toList());
    if ((message != null && message.length() > MAX_MESSAGE)
        || (stack != null && stack.size() > MAX_FRAMES)) {
      description.put("truncated", true);
    }
    return description;
  }

  private static List<String> frames(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .takeWhile(frame -> !CALLERS.contains(frame.getClassName()))
        .limit(MAX_FRAMES + 1)
        .map(StackTraceElement::toString)
        .toList();
  }

  private static <T> @Nullable T orNull(Supplier<@Nullable T> overridable) {
    try {
      return overridable.get();
    } catch (Throwable threwAgain) {
      return null;
    }
  }
}
