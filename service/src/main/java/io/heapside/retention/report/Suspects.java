package io.heapside.retention.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.heapside.retention.Holders;
import io.heapside.retention.Inquiry;
import io.heapside.retention.TypeKind;
import io.heapside.retention.Types;
import io.heapside.retention.graph.DominatorTree;
import io.heapside.retention.graph.Graph;
import io.heapside.retention.graph.Tallies;
import io.heapside.retention.graph.TreeWalk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** The few places that hold most of the heap, the largest first. */
public record Suspects(long heapBytes, List<Suspect> suspects) {
  private static final long LEAST_BYTES = 1_000_000;
  private static final int PILES = 5;

  /**
   * One place.
   *
   * @param count of threads, loaders or small holders; else one
   * @param object it, or one of them
   * @param piles what it holds, through any collections and classes
   */
  public record Suspect(
      String kind,
      String summary,
      String holder,
      long retainedBytes,
      double share,
      long count,
      @JsonUnwrapped Node object,
      String node,
      List<Pile> piles,
      Path path) {}

  public record Pile(@JsonProperty("class") String className, long count, long retainedBytes) {}

  /** A suspect has a twentieth of the heap; a leaked loader, which holds more elsewhere, less. */
  public static Suspects of(Inquiry inquiry, int limit) {
    long heapBytes = inquiry.dominators().retained(Graph.ROOT);
    long least = Math.max(LEAST_BYTES, heapBytes / 20);
    inquiry.pace().begin("suspects");
    Accumulations accumulations = new Accumulations(inquiry, least);
    TreeWalk walk = new TreeWalk(inquiry.dominators(), inquiry.scratch(), inquiry.pace());
    Holders holders = new Holders(inquiry);
    LeakedLoaders loaders = new LeakedLoaders(inquiry);

    List<Finding> findings = new ArrayList<>(ThreadLocals.findings(inquiry, holders, least));
    Set<Integer> entries = new HashSet<>();
    findings.forEach(finding -> finding.members().accept(entries::add));
    loaders.findings(walk, holders).stream()
        .filter(finding -> finding.bytes() >= heapBytes / 200)
        .forEach(findings::add);
    IntPredicate explained =
        node -> loaders.familyOf(node) >= 0 || (!entries.isEmpty() && entries.contains(node));
    findings.addAll(accumulations.findings(holders, walk, explained));
    return new Suspects(
        heapBytes,
        findings.stream()
            .sorted(Comparator.comparingLong(Finding::bytes).reversed())
            .limit(limit)
            .map(finding -> suspect(inquiry, finding, holders, piles(inquiry, walk, finding)))
            .toList());
  }

  /** Links of a chain are counted one by one, with their own size. */
  private static List<Pile> piles(Inquiry inquiry, TreeWalk walk, Finding finding) {
    Graph graph = inquiry.graph();
    DominatorTree tree = inquiry.dominators();
    Tallies byClass = new Tallies();
    finding
        .members()
        .accept(
            member ->
                walk.outermost(
                    member,
                    node -> {
                      TypeKind kind = inquiry.fields().kind(node);
                      boolean isContainer = kind.isContainer() || kind == TypeKind.CLASS;
                      boolean isLink = !isContainer && graph.type(node) == graph.type(member);
                      if (isLink) {
                        byClass.add(graph.type(node), 0, node, graph.size(node));
                      }
                      return !isContainer && !isLink;
                    },
                    node -> byClass.add(graph.type(node), 0, node, tree.retained(node))));
    return Arrays.stream(byClass.largest(PILES, byClass::bytes))
        .mapToObj(
            row ->
                new Pile(
                    inquiry.types().name(byClass.first(row)),
                    byClass.count(row),
                    byClass.bytes(row)))
        .toList();
  }

  private static Suspect suspect(
      Inquiry inquiry, Finding finding, Holders holders, List<Pile> piles) {
    long heapBytes = inquiry.dominators().retained(Graph.ROOT);
    Path path = new Trace(inquiry, finding.example()).toPath(null);
    Node object = path.steps().get(path.steps().size() - 1).node();
    String holder = finding.name() != null ? finding.name() : holders.textWithField(finding.pin());
    // One object has one path, so the sentence can say which thread it is.
    boolean isOne =
        finding.kind() == Finding.Kind.OBJECT || finding.kind() == Finding.Kind.COLLECTION;
    String place = isOne ? holder.replace(Holders.ANY_THREAD, path.root().description()) : holder;
    String size =
        "%s (%s of the heap)"
            .formatted(Phrases.bytes(finding.bytes()), Phrases.percent(finding.bytes(), heapBytes));
    String sentence =
        sentence(finding, object, place, size)
            + (piles.isEmpty() ? "" : ", above all " + text(piles.get(0)))
            + (path.soft() ? ", but only softly." : ".");
    return new Suspect(
        finding.kind().spelling,
        sentence,
        holder,
        finding.bytes(),
        Phrases.share(finding.bytes(), heapBytes),
        finding.count(),
        object,
        inquiry.keyOf(finding.example()),
        piles,
        path);
  }

  private static String sentence(Finding finding, Node object, String holder, String size) {
    String what =
        object.describes() == null
            ? Types.shortened(object.className())
            : "class " + Types.shortened(object.describes());
    String count = Phrases.count(finding.count());
    boolean one = finding.count() == 1;
    return switch (finding.kind()) {
      case COLLECTION, OBJECT -> "One %s, held by %s, keeps %s alive".formatted(what, holder, size);
      case MANY_HOLDERS ->
          "%s instances of %s, held mainly by %s, together keep %s alive"
              .formatted(count, what, holder, size);
      case THREAD_LOCAL ->
          "%s keeps %s alive in %s %s"
              .formatted(
                  finding.name() == null
                      ? "A ThreadLocal that nothing holds any more"
                      : "The ThreadLocal in " + holder,
                  size,
                  count,
                  one ? "thread" : "threads");
      case CLASS_LOADER ->
          (one
                  ? "%s discarded %s is still held by %s, and keeps %s alive"
                  : "%s discarded instances of %s are still held by %s, and keep %s alive")
              .formatted(one ? "A" : count, what, holder, size);
    };
  }

  private static String text(Pile pile) {
    return Phrases.count(pile.count()) + " × " + Types.shortened(pile.className());
  }
}
