package io.heapside.bench.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ReferenceApp} with no sessions, and a structure of cells in their place. Arguments: the
 * {@link Form}, the number of cells, and Kafka's configuration file or Tomcat's port.
 */
public final class ShapeApp {
  /** How the cells are held, and what comes with them. */
  public enum Form {
    LIST,
    SHUFFLED_LIST,
    /** A spine of cells, each with a balanced tree of 15 beside it. */
    TREE,
    /** Each cell has 64 MiB of numbers, and 64 MiB of references to the cells. */
    ARRAYS,
    /** Each cell has an instance of a class of its own. */
    CLASSES,
    /** A parked thread for each cell, with a {@link Local} in its frames. */
    THREADS,
    VIRTUAL_THREADS,
    /** A broker beside the cells. */
    KAFKA,
    TOMCAT
  }

  /** Only a thread's frame holds it. */
  public record Local(int serial) {}

  public static final int ARRAY_BYTES = 64 << 20;
  private static final int BRANCH = 16;

  static @Nullable Object held;

  /** Without it the parked virtual threads would be garbage. */
  static @Nullable Executor executor;

  /** So that the JIT cannot replace a Local by its field. */
  static volatile @Nullable Local lastLocal;

  private ShapeApp() {}

  public static void main(String[] args) throws Exception {
    build(Form.valueOf(args[0]), Integer.parseInt(args[1]), args[args.length - 1]);
    ReferenceApp.main(new String[] {"0"});
    // A server's threads would keep the host running.
    Runtime.getRuntime().halt(0);
  }

  private static void build(Form form, int count, String setting) throws Exception {
    Cell[] cells = new Cell[count];
    Arrays.setAll(cells, Cell::new);
    held = cells;
    switch (form) {
      case LIST -> held = chain(cells);
      case SHUFFLED_LIST -> held = shuffledChain(cells);
      case TREE -> held = tree(cells);
      case ARRAYS -> addArrays(cells);
      case CLASSES -> addClasses(cells);
      case THREADS -> park(count, work -> Console.daemon("deep", work));
      case KAFKA -> Console.daemon("broker", () -> runBroker(setting));
      case TOMCAT -> TomcatServer.start(Integer.parseInt(setting));
      case VIRTUAL_THREADS -> {
        executor =
            (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        park(count, executor);
      }
    }
  }

  private static void runBroker(String config) {
    try {
      Object arguments = new String[] {config};
      Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Kafka did not start", e);
    }
  }

  private static Cell chain(Cell[] cells) {
    for (int i = 1; i < cells.length; i++) {
      cells[i - 1].right = cells[i];
    }
    return cells[0];
  }

  /** A young collection would copy the list into its order, so the cells are made old first. */
  private static Cell shuffledChain(Cell[] cells) {
    System.gc();
    Collections.shuffle(Arrays.asList(cells).subList(0, cells.length - 1), new Random(1));
    return chain(cells);
  }

  private static Cell tree(Cell[] cells) {
    for (int i = 1; i < cells.length; i++) {
      int place = i % BRANCH;
      Cell parent = cells[place == 0 ? i - BRANCH : i - place + place / 2];
      if (place % 2 == 0) {
        parent.right = cells[i];
      } else {
        parent.left = cells[i];
      }
    }
    return cells[0];
  }

  private static void addArrays(Cell[] cells) {
    for (Cell cell : cells) {
      byte[] numbers = new byte[ARRAY_BYTES];
      Arrays.fill(numbers, (byte) (cell.serial + 1));
      Cell[] references = new Cell[ARRAY_BYTES / 4];
      Arrays.setAll(references, i -> cells[i % cells.length]);
      cell.left = numbers;
      cell.right = references;
    }
  }

  private static void addClasses(Cell[] cells) throws IOException, ReflectiveOperationException {
    String name = Clone000000.class.getSimpleName();
    String pattern;
    try (InputStream file = requireNonNull(ShapeApp.class.getResourceAsStream(name + ".class"))) {
      pattern = new String(file.readAllBytes(), ISO_8859_1);
    }
    var loader =
        new ClassLoader() {
          Class<?> define(byte[] file) {
            return defineClass(null, file, 0, file.length);
          }
        };
    for (Cell cell : cells) {
      String file = pattern.replace(name, String.format(Locale.ROOT, "Cloned%05d", cell.serial));
      cell.left = loader.define(file.getBytes(ISO_8859_1)).getConstructor().newInstance();
    }
  }

  private static void park(int count, Executor threads) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(count);
    for (int i = 0; i < count; i++) {
      int serial = i;
      threads.execute(
          () -> {
            Local local = new Local(serial);
            lastLocal = local;
            started.countDown();
            try {
              ReferenceApp.parkBelow(ReferenceApp.FRAMES);
            } finally {
              Reference.reachabilityFence(local);
            }
          });
    }
    started.await();
  }
}
