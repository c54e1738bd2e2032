package io.heapside.cli.attach;

import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * What a command asks of the Heapside in another JVM.
 *
 * @param options each as {@code name=value}
 */
public record Request(boolean isDetach, List<String> options) {
  Properties encode() {
    Properties text = new Properties();
    text.setProperty("detach", Boolean.toString(isDetach));
    for (int i = 0; i < options.size(); i++) {
      text.setProperty("option" + i, options.get(i));
    }
    return text;
  }

  static Request decode(Properties text) {
    return new Request(
        Boolean.parseBoolean(text.getProperty("detach")),
        IntStream.iterate(0, i -> text.containsKey("option" + i), i -> i + 1)
            .mapToObj(i -> text.getProperty("option" + i))
            .toList());
  }
}
