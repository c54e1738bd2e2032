package io.heapside.retention.graph;

import static io.heapside.retention.graph.Sketch.WORKSPACE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphAlgorithmsTest {
  private static final int SEEDS = 200;
  private static final int UNREACHED = -1;

  private long steps;
  private final Pace pace = new Pace((phase, sofar) -> steps = sofar);

  /** Every node has a referrer; from a tree to a tangle, with loops, repeats and null slots. */
  private static int[][] randomTargets(long seed) {
    Random random = new Random(seed);
    int nodes = seed % 25 == 0 ? 700 : 2 + random.nextInt(120);
    int[][] targets = new int[nodes][0];
    int reach = random.nextBoolean() ? 3 : nodes;
    int hub = random.nextInt(nodes);
    for (int node = 1; node < nodes; node++) {
      add(targets, node - 1 - random.nextInt(Math.min(node, reach)), node, random);
    }
    for (int extra = random.nextInt(1 + (int) (seed % 4) * nodes / 2); extra > 0; extra--) {
      add(targets, seed % 3 == 0 ? hub : random.nextInt(nodes), random.nextInt(nodes), random);
    }
    return targets;
  }

  private static void add(int[][] targets, int holder, int target, Random random) {
    int[] slots = Arrays.copyOf(targets[holder], targets[holder].length + 1);
    int at = random.nextInt(slots.length);
    slots[slots.length - 1] = slots[at];
    slots[at] = target;
    targets[holder] = slots;
  }

  private static boolean isSoft(int holder) {
    return holder % 7 == 3;
  }

  private static Graph graphOf(int[][] targets) {
    return Sketch.of(targets.length, node -> targets[node], node -> isSoft(node) ? Sketch.SOFT : 0);
  }

  private static int[] distances(int[][] targets, int without, boolean strongOnly) {
    int[] distances = new int[targets.length];
    Arrays.fill(distances, UNREACHED);
    distances[0] = 0;
    Deque<Integer> queue = new ArrayDeque<>();
    for (queue.add(0); !queue.isEmpty(); ) {
      int holder = queue.remove();
      for (int slot = strongOnly && isSoft(holder) ? 1 : 0; slot < targets[holder].length; slot++) {
        int target = targets[holder][slot];
        if (target != without && distances[target] == UNREACHED) {
          distances[target] = distances[holder] + 1;
          queue.add(target);
        }
      }
    }
    return distances;
  }

  @Test
  void aNodeDominatesExactlyWhatIsLostWithoutIt() {
    for (int seed = 0; seed < SEEDS; seed++) {
      int[][] targets = randomTargets(seed);
      DominatorTree tree = new DominatorTree(graphOf(targets), WORKSPACE, pace);
      TreeWalk walk = new TreeWalk(tree, WORKSPACE, pace);
      for (int node = 1; node < targets.length; node++) {
        int[] without = distances(targets, node, false);
        int[] lost = IntStream.range(1, without.length).filter(n -> without[n] < 0).toArray();
        IntStream.Builder below = IntStream.builder().add(node);
        walk.below(node, below, left -> {});
        assertThat(below.build().sorted().toArray()).as("seed %d", seed).isEqualTo(lost);
        assertThat(tree.retained(node))
            .as("seed %d", seed)
            .isEqualTo(Arrays.stream(lost).mapToLong(Sketch::sizeOf).sum());
      }
    }
  }

  @Test
  void aPathIsTheShortestStrongOneAndSoftOnlyIfItMustBe() {
    for (int seed = 0; seed < SEEDS; seed++) {
      int[][] targets = randomTargets(seed);
      Graph graph = graphOf(targets);
      int[] strong = distances(targets, UNREACHED, true);
      ShortestPaths paths = new ShortestPaths(graph, WORKSPACE);
      for (int node = targets.length - 1; node > 0; node--) {
        int length = 0;
        boolean soft = false;
        for (int at = node; at != Graph.ROOT; at = paths.parent(at, pace), length++) {
          int slot = paths.slot(at, graph.edges(pace), pace);
          assertThat(targets[paths.parent(at, pace)][slot]).as("seed %d", seed).isEqualTo(at);
          soft |= graph.isSoft(paths.parent(at, pace), slot);
        }
        assertThat(soft ? UNREACHED : length).as("seed %d", seed).isEqualTo(strong[node]);
      }
    }
  }

  @Test
  void aDoublyLinkedListTakesLinearWorkAndNoStack() {
    int last = 300_000;
    assertLinear(
        last + 1,
        node ->
            switch (node) {
              case 0 -> new int[] {1};
              case 1 -> new int[] {2, last};
              default -> new int[] {node == last ? 0 : node + 1, node == 2 ? 0 : node - 1};
            },
        last - 7,
        1);
  }

  /** Plain Semi-NCA climbs the whole queue for each item. */
  @Test
  void aQueueWhoseItemsAnIndexHoldsTooTakesLinearWork() {
    int links = 150_000;
    int index = 2 * links + 2;
    assertLinear(
        index + 1,
        node -> {
          if (node <= 1) {
            return node == 0 ? new int[] {1} : new int[] {2, index};
          } else if (node == index) {
            return IntStream.range(links + 2, index).toArray();
          }
          return node > links + 1
              ? new int[0]
              : new int[] {node > links ? 0 : node + 1, node + links};
        },
        index - 1,
        1);
  }

  private void assertLinear(int nodes, IntFunction<int[]> targets, int probe, int dominator) {
    Graph graph = Sketch.of(nodes, targets, node -> 0);
    assertThat(new DominatorTree(graph, WORKSPACE, pace).dominator(probe)).isEqualTo(dominator);
    ShortestPaths paths = new ShortestPaths(graph, WORKSPACE);
    IntStream.range(1, nodes).forEach(node -> paths.slot(node, graph.edges(pace), pace));
    assertThat(steps).isBetween((long) nodes, 50L * nodes);
  }
}
