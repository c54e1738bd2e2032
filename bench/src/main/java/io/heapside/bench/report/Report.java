package io.heapside.bench.report;

import java.util.ArrayList;
import java.util.List;

/** Markdown goes to standard output as it is ready; progress goes to standard error. */
public final class Report {
  private final List<String> faults = new ArrayList<>();

  public void print(Object block) {
    System.out.println(block.toString().stripTrailing() + "\n");
  }

  public void progress(String line) {
    System.err.println("... " + line);
  }

  /** Records a wrong answer or a failure, either of which fails the whole run. */
  public synchronized void fault(String description) {
    faults.add(description);
    progress("WRONG: " + description);
  }

  /** Lists the faults, and returns the exit status. */
  public synchronized int finish() {
    if (faults.isEmpty()) {
      return 0;
    }
    print("## WRONG");
    faults.forEach(fault -> print("- " + fault));
    return 1;
  }
}
