package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * An object in a reply. It has an id, or is gone, or is masked.
 *
 * @param describes of a Class object, the class that it stands for
 */
public record Node(
    @Nullable String id,
    @JsonProperty("class") String className,
    @Nullable String describes,
    long size,
    @JsonInclude(Include.NON_DEFAULT) boolean gone,
    @JsonInclude(Include.NON_DEFAULT) boolean masked) {

  String title() {
    return describes == null ? className : "class " + describes;
  }
}
