package io.heapside.config;

/**
 * One option as it was written.
 *
 * @param origin where, to follow the option's name in an error: "in the agent arguments"
 */
record Setting(String name, String text, String origin) {}
