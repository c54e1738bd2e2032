package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.heapside.retention.Inquiry;
import java.util.List;

/**
 * The way from a GC root to an object, which is the last step.
 *
 * @param soft whether it crosses a soft reference, which it does only if there is no other way
 * @param changed whether the path no longer leads to the object that was asked about
 */
public record Path(
    Root root, List<Step> steps, boolean soft, @JsonInclude(Include.NON_DEFAULT) boolean changed) {

  /**
   * An object, and how the one before holds it.
   *
   * @param repeats how many more steps, just like this one, lead up to it
   * @param omitted how many other steps before it are left out
   */
  public record Step(
      @JsonUnwrapped Via via,
      @JsonUnwrapped Node node,
      @JsonInclude(Include.NON_DEFAULT) long repeats,
      @JsonInclude(Include.NON_DEFAULT) long omitted) {}

  /** To the object that the inquiry is about. */
  public static Path of(Inquiry inquiry) {
    int node = inquiry.subjectNode();
    inquiry.pace().begin("paths");
    return new Trace(inquiry, node).toPath(inquiry.subject());
  }

  /** One line for each object, and between them one for each reference. */
  public String asText() {
    StringBuilder text = new StringBuilder();
    line(text, "┬─── GC root: " + root.description());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step.omitted() > 0) {
        line(text, "┆    " + Phrases.count(step.omitted()) + " more steps");
      }
      String times = step.repeats() == 0 ? "" : ", " + Phrases.count(step.repeats() + 1) + " times";
      line(text, i == 0 ? "│" : "│    ↓ " + step.via().via() + times);
      Node node = step.node();
      String state = node.id() != null ? node.id() : node.masked() ? "masked" : "gone";
      line(text, (i == steps.size() - 1 ? "╰→ " : "├─ ") + node.title() + "  (" + state + ")");
    }
    if (changed) {
      line(text, "The heap has changed since the scan, and this path leads elsewhere now.");
    }
    return text.toString();
  }

  private static void line(StringBuilder text, String line) {
    text.append(line.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "\uFFFD")).append('\n');
  }
}
