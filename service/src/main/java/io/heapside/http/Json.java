package io.heapside.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.NameTransformer;
import java.io.IOException;
import java.io.OutputStream;

/** The one dialect of JSON that Heapside reads and writes. */
final class Json {
  private static final int MAX_BODY_NESTING = 64;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_BODY_NESTING).build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .enable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                  // Surrogates are escaped one by one, so a lone one still makes valid UTF-8.
                  .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                  // The reply stays uncommitted, and can become a problem, until its buffer fills.
                  .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                  .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                  .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS))
          .build();

  /** Writes one JSON value. */
  @FunctionalInterface
  interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private Json() {}

  static void write(OutputStream out, Content content) throws IOException {
    // Not closed on failure, since that would send what the generator still holds.
    JsonGenerator json = generator(out);
    content.writeTo(json);
    json.writeRaw('\n');
    json.close();
  }

  static JsonGenerator generator(OutputStream out) throws IOException {
    return MAPPER.createGenerator(out);
  }

  /** Writes a record's components, but for those that are null, into the open object. */
  static void writeMembers(JsonGenerator json, Object record) throws IOException {
    SerializerProvider serializers = MAPPER.getSerializerProviderInstance();
    serializers
        .findValueSerializer(record.getClass(), null)
        .unwrappingSerializer(NameTransformer.NOP)
        .serialize(record, json, serializers);
  }

  static JsonNode read(byte[] body) throws IOException {
    return MAPPER.readTree(body);
  }
}
