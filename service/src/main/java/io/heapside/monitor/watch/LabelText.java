package io.heapside.monitor.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.base.Entropy;
import io.heapside.config.SetupException;
import io.heapside.object.filter.Evaluator;
import io.heapside.object.model.Value;
import java.io.IOException;
import java.util.HexFormat;
import org.apache.commons.codec.digest.Blake3;

/**
 * Turns the result of a label's expression into its value. For a caller who may see no text from
 * the heap, a pseudonym keeps the series apart. It is keyed, so guesses cannot be tested.
 */
final class LabelText {
  private static final int LONGEST = 200;
  private static final int PSEUDONYM_BYTES = 6;

  private final byte[] key;

  LabelText() {
    try {
      key = HexFormat.of().parseHex(Entropy.hex(32));
    } catch (IOException e) {
      throw new SetupException("Cannot read /dev/urandom", e, "Make it readable.");
    }
  }

  String of(Evaluator label, Object object, boolean showsText) {
    Object scalar = label.scalar(object);
    if (!(scalar instanceof String whole)) {
      return scalar == null ? "" : cut(scalar.toString());
    }
    // Through UTF-8, since texts that differ only in lone surrogates would be one series there.
    byte[] text = cut(whole).getBytes(UTF_8);
    if (showsText) {
      return new String(text, UTF_8);
    } else if (label.value(object) instanceof Value value && value.object() instanceof Enum<?> e) {
      return e.name();
    }
    return "#" + HexFormat.of().formatHex(Blake3.keyedHash(key, text), 0, PSEUDONYM_BYTES);
  }

  private static String cut(String text) {
    return text.length() > LONGEST ? text.substring(0, LONGEST) : text;
  }
}
