package io.heapside.harness;

import io.restassured.path.json.JsonPath;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts and bytes by type name, summed over loaders, from Heapside or from jcmd. */
public final class Census {
  public record Total(long count, long bytes) {
    Total plus(Total other) {
      return new Total(count + other.count, bytes + other.bytes);
    }
  }

  private static final Pattern JCMD_ROW = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");

  private Census() {}

  /** Runs a full collection in the host. */
  public static Map<String, Total> byJcmd(Host host, String prefix) {
    Map<String, Total> totals = new TreeMap<>();
    for (Matcher row = JCMD_ROW.matcher(host.jcmd("GC.class_histogram")); row.find(); ) {
      totals.merge(
          typeName(row.group(3)),
          new Total(Long.parseLong(row.group(1)), Long.parseLong(row.group(2))),
          Total::plus);
    }
    totals.keySet().removeIf(name -> !name.startsWith(prefix));
    return totals;
  }

  public static Map<String, Total> of(JsonPath histogram, String prefix) {
    Map<String, Total> totals = new TreeMap<>();
    List<Map<String, Object>> rows = histogram.get("classes");
    for (Map<String, Object> row : rows) {
      totals.merge(
          (String) row.get("class"),
          new Total(
              ((Number) row.get("count")).longValue(), ((Number) row.get("bytes")).longValue()),
          Total::plus);
    }
    totals.keySet().removeIf(name -> !name.startsWith(prefix));
    return totals;
  }

  private static String typeName(String jvmName) {
    int dimensions = jvmName.lastIndexOf('[') + 1;
    return jvmName.endsWith(";")
        ? jvmName.substring(dimensions + 1, jvmName.length() - 1) + "[]".repeat(dimensions)
        : jvmName;
  }
}
