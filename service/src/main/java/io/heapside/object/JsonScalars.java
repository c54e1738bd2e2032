package io.heapside.object;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Writes numbers and text so that jq and JavaScript read back exactly what the heap holds. */
final class JsonScalars {
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private final JsonGenerator json;
  private final ReplyBudget budget;

  JsonScalars(JsonGenerator json, ReplyBudget budget) {
    this.json = json;
    this.budget = budget;
  }

  /** Whether the scalar needs no object around it to say that it is cut or ill-formed. */
  static boolean standsAlone(Object scalar) {
    return !(scalar instanceof CharSequence text)
        || (text.length() <= Page.FIRST.characters() && isWellFormed(text));
  }

  void write(Object scalar) throws IOException {
    if (scalar instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (scalar instanceof Character unit && Character.isSurrogate(unit)) {
      json.writeNumber(unit.charValue());
    } else if (scalar instanceof Number number && survivesJavaScript(number)) {
      json.writeNumber(number.toString());
    } else {
      string(scalar.toString());
    }
  }

  void string(String text) throws IOException {
    budget.spendCharacters(text.length());
    json.writeString(text);
  }

  void name(String name) throws IOException {
    budget.spendCharacters(name.length());
    json.writeFieldName(name);
  }

  /** Writes {@code value} with one page of the text, and returns where the page ends. */
  int textPage(CharSequence text, Page page) throws IOException {
    int start = (int) Math.min(page.offset(), text.length());
    int end = (int) Math.min((long) start + page.characters(), text.length());
    if (end > start + 1 && end < text.length() && Character.isHighSurrogate(text.charAt(end - 1))) {
      end--;
    }
    text("value", text.subSequence(start, end).toString());
    return end;
  }

  /** Half a surrogate pair stops jq, so it is replaced, and {@code utf16} has the exact units. */
  void text(String member, String text) throws IOException {
    json.writeFieldName(member);
    if (isWellFormed(text)) {
      string(text);
      return;
    }
    int[] points = text.codePoints().map(c -> isSurrogate(c) ? REPLACEMENT_CHARACTER : c).toArray();
    string(new String(points, 0, points.length));
    json.writeFieldName("utf16");
    HexFormat hex = HexFormat.of();
    string(text.chars().mapToObj(c -> hex.toHexDigits((char) c)).collect(Collectors.joining()));
  }

  /** Writes {@code hex}, and {@code text} too if the bytes are printable UTF-8. */
  void bytes(byte[] bytes, int start, int end) throws IOException {
    json.writeFieldName("hex");
    string(HexFormat.of().formatHex(bytes, start, end));
    String text;
    try {
      ByteBuffer page = ByteBuffer.wrap(bytes, start, end - start);
      text = StandardCharsets.UTF_8.newDecoder().decode(page).toString();
    } catch (CharacterCodingException binary) {
      return;
    }
    if (text.chars().noneMatch(c -> Character.isISOControl(c) && !Character.isWhitespace(c))) {
      text("text", text);
    }
  }

  private static boolean survivesJavaScript(Number number) {
    if (number instanceof Double || number instanceof Float) {
      double value = number.doubleValue();
      return Double.isFinite(value) && Double.compare(value, -0.0) != 0;
    }
    if (number instanceof BigDecimal
        || (number instanceof BigInteger big && big.bitLength() >= Long.SIZE)) {
      return false;
    }
    return number.longValue() >= -MAX_SAFE_INTEGER && number.longValue() <= MAX_SAFE_INTEGER;
  }

  private static boolean isWellFormed(CharSequence text) {
    return text.codePoints().noneMatch(JsonScalars::isSurrogate);
  }

  private static boolean isSurrogate(int codePoint) {
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
  }
}
