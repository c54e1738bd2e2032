package io.heapside.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A class histogram, from Heapside or from the JDK. Classes of one name are added up. */
public record Census(long objects, long bytes, Map<String, Long> counts, Map<String, Long> sizes) {
  private static final Pattern JCMD_ROW =
      Pattern.compile("^ *\\d+: +(\\d+) +(\\d+) +(\\S+)", Pattern.MULTILINE);

  public static Census of(JsonNode reply) {
    Map<String, Long> counts = new HashMap<>();
    Map<String, Long> sizes = new HashMap<>();
    for (JsonNode row : reply.required("classes")) {
      counts.merge(row.required("class").asText(), row.required("count").asLong(), Long::sum);
      sizes.merge(row.required("class").asText(), row.required("bytes").asLong(), Long::sum);
    }
    return new Census(
        reply.required("objects").asLong(), reply.required("bytes").asLong(), counts, sizes);
  }

  /** Costs the host a full collection. */
  public static Census byJcmd(Host host) throws IOException, InterruptedException {
    String output = host.jcmd("GC.class_histogram");
    Map<String, Long> counts = new HashMap<>();
    Map<String, Long> sizes = new HashMap<>();
    for (Matcher row = JCMD_ROW.matcher(output); row.find(); ) {
      counts.merge(row.group(3), Long.parseLong(row.group(1)), Long::sum);
      sizes.merge(row.group(3), Long.parseLong(row.group(2)), Long::sum);
    }
    return new Census(
        Long.parseLong(Program.find("^Total +(\\d+)", output)),
        Long.parseLong(Program.find("^Total +\\d+ +(\\d+)", output)),
        counts,
        sizes);
  }

  public long bytes(Class<?> type) {
    return sizes.getOrDefault(type.getName(), 0L);
  }

  public long count(Class<?> type) {
    return counts.getOrDefault(type.getName(), 0L);
  }
}
