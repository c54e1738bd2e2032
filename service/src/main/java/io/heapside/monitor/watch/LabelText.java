package io.heapside.monitor.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.object.Signer;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.model.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Turns the result of a label's expression into its value. For a caller who may see no text from
 * the heap, a pseudonym keeps the series apart. It is keyed, so guesses cannot be tested. All
 * watches share one key, so that a query can join their series.
 */
final class LabelText {
  private static final int LONGEST = 200;
  private static final int MAX_REMEMBERED = 2_000;

  private final Signer signer = new Signer();
  private final Map<String, String> pseudonyms = new ConcurrentHashMap<>();

  String of(Evaluator label, Object object, boolean showsText) {
    Object scalar = label.scalar(object);
    if (!(scalar instanceof String whole)) {
      return scalar == null ? "" : cut(scalar.toString());
    }
    String text = wellFormed(cut(whole));
    if (showsText) {
      return text;
    } else if (label.value(object) instanceof Value value && value.object() instanceof Enum<?> e) {
      return e.name();
    }
    if (pseudonyms.size() >= MAX_REMEMBERED) {
      pseudonyms.clear();
    }
    return pseudonyms.computeIfAbsent(text, this::pseudonymOf);
  }

  private String pseudonymOf(String text) {
    return "#" + signer.sign(text.getBytes(UTF_8));
  }

  /**
   * Texts that differ only in lone surrogates would be one series in UTF-8. It is a copy, since the
   * application's own string must not be kept alive.
   */
  private static String wellFormed(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }

  private static String cut(String text) {
    return text.length() > LONGEST ? text.substring(0, LONGEST) : text;
  }
}
