package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * An object in a reply. It has an id, or is gone, or is masked.
 *
 * @param describes of a Class object, the class that it stands for
 * @param identity {@link #BY_POSITION}, unless the scan itself named the object of the id
 */
public record Node(
    @Nullable String id,
    @Nullable String identity,
    @JsonProperty("class") String className,
    @Nullable String describes,
    long size,
    @JsonInclude(Include.NON_DEFAULT) boolean gone,
    @JsonInclude(Include.NON_DEFAULT) boolean masked) {

  /** Says that an object was found in a node's place, and may not be the one that was scanned. */
  public static final String BY_POSITION = "byPosition";

  String title() {
    return describes == null ? className : "class " + describes;
  }
}
