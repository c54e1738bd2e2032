package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import org.jspecify.annotations.Nullable;

/**
 * How an object is held.
 *
 * @param via all the rest in a few words
 * @param key the text of a key that is a scalar
 * @param keyId of any other key
 */
public record Via(
    String edge,
    String via,
    @Nullable String field,
    @Nullable Long index,
    @Nullable String key,
    @Nullable String keyId,
    @JsonInclude(Include.NON_DEFAULT) boolean keyMasked,
    @JsonInclude(Include.NON_DEFAULT) boolean soft) {}
