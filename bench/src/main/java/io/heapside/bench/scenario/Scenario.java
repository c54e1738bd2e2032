package io.heapside.bench.scenario;

import java.io.IOException;

/** Measures one thing, and prints its section of the report. */
public interface Scenario {
  void run() throws IOException, InterruptedException;
}
