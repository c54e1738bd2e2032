package io.heapside.cli.attach;

import java.util.Optional;

/**
 * What it takes to ask a running Heapside.
 *
 * @param tokenFile an absolute path as its JVM sees it, or empty if the token is in the environment
 * @param isTokenGenerated whether the file is known to hold nothing but the token and a newline
 * @param limitation why it cannot read the heap
 */
public record Endpoint(
    String url,
    Optional<String> tokenFile,
    boolean isTokenGenerated,
    Optional<String> limitation) {}
