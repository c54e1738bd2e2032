package io.heapside.config;

import org.jspecify.annotations.Nullable;

/**
 * One option as it was written.
 *
 * @param origin where, to follow the option's name in an error: "in the agent arguments"
 * @param section what the file has under an option that is a list
 */
record Setting(String name, String text, String origin, @Nullable Section section) {
  Setting(String name, String text, String origin) {
    this(name, text, origin, null);
  }
}
