package io.heapside.object.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One of everything that a summary can show. Its argument seeds the random collections. */
@SuppressWarnings({
  "unused",
  "JdkObsolete",
  "JavaUtilDate",
  "HidingField",
  "UnnecessaryStringBuilder"
})
public final class Exhibits {
  record Point(int x, String label) {}

  static class Base {
    private int count = 1;
  }

  static class Derived extends Base {
    private int count = 2;
    private final Point point = new Point(3, "p");
  }

  static class Values {
    long safe = (1L << 53) - 1;
    long unsafe = (1L << 53) + 1;
    double nan = Double.NaN;
    double minusZero = -0.0;
    float tenth = 0.1f;
    char letter = 'é';
    char half = '\ud800';
    short small = -2;
    boolean flag = true;
    Object none;
    Object unit = TimeUnit.DAYS;
    Object type = Map.Entry[].class;
    Object latin = new StringBuilder("café");
    Object wide = new StringBuffer("a€😀");
    Object price = new BigDecimal("19.90");
    Object vast = new BigDecimal("123456789012345678901234567890.5");
    Object big = BigInteger.TWO.pow(70);
    Object uuid = new UUID(1, 2);
    Object uri = URI.create("http://me@example.org:8/a/b").resolve("c?q=1#f");
    Object path = Path.of("/var/log");
    Object file = new File("a/b");
    Object date = new Date(1500);
    Object stamp = java.sql.Timestamp.from(Instant.ofEpochSecond(1, 5));
    Object zoned = Instant.EPOCH.atZone(ZoneId.of("Europe/Paris"));
    Object duration = Duration.ofSeconds(90);
    Object counter = new AtomicLong(7);
    Object on = new AtomicBoolean(true);
    LongAdder adder = new LongAdder();
  }

  /** Counts every call that a careless reader could make. */
  static class Tripwire extends ArrayList<Object> {
    static int calls;
    private final int size = -1;

    @Override
    public int size() {
      return calls++;
    }

    @Override
    public Iterator<Object> iterator() {
      calls++;
      return super.iterator();
    }

    @Override
    public int hashCode() {
      return calls++;
    }

    @Override
    public boolean equals(Object other) {
      return calls++ < 0;
    }

    @Override
    public String toString() {
      return "call " + calls++;
    }
  }

  static final Derived derived = new Derived();
  static final Values values = new Values();
  static final Object holders =
      List.of(
          Optional.of("o"), Optional.empty(), new AtomicReference<>(5), new WeakReference<>("w"));
  static final Object phantom = new PhantomReference<>(derived, null);
  static final byte[] text = "héllo\n".getBytes(UTF_8);
  static final byte[] binary = {0, -1};
  static final String broken = "a\ud800b";
  static final Map<Object, Object> tripwires = new HashMap<>();
  static final List<Object> locked =
      List.of(new Vector<>(List.of(1)), new Hashtable<>(Map.of(1, 2)), new StringBuffer("s"));
  static final List<Collection<Integer>> busyCollections =
      List.of(
          new ArrayList<>(),
          new LinkedList<>(),
          new ArrayDeque<>(),
          new HashSet<>(),
          new LinkedHashSet<>(),
          new TreeSet<>(),
          ConcurrentHashMap.newKeySet(),
          new ConcurrentSkipListSet<>(),
          new ConcurrentLinkedQueue<>(),
          new ConcurrentLinkedDeque<>(),
          new LinkedBlockingQueue<>(),
          new LinkedTransferQueue<>());
  static final ThreadGroup group = Thread.currentThread().getThreadGroup();
  static final List<Object> sidecar = new ArrayList<>();
  static volatile boolean churning;
  static Thread parked;
  static Object virtual;
  static RandomCollections generator;
  static List<Object> random;

  private Exhibits() {}

  public static void main(String[] args) throws Exception {
    values.adder.add(9);
    Tripwire tripwire = new Tripwire();
    tripwire.add("inside");
    tripwires.put(tripwire, Collections.unmodifiableList(tripwire));
    Tripwire.calls = 0;

    generator = new RandomCollections(Long.parseLong(args[0]));
    random = Stream.generate(() -> generator.container(2)).limit(1000).toList();
    Files.write(Path.of("expected"), random.stream().map(RandomCollections::print).toList());

    parkHolding(locked);
    System.out.println("ready");
    for (Scanner in = new Scanner(System.in, UTF_8); in.hasNextLine(); ) {
      obey(in.nextLine());
      System.out.println("done");
    }
  }

  private static void parkHolding(List<Object> locks) throws Exception {
    Runnable park =
        () -> {
          while (true) {
            LockSupport.park();
          }
        };
    parked =
        new Thread("parked") {
          @Override
          public State getState() {
            Tripwire.calls++;
            return State.NEW;
          }

          @Override
          public void run() {
            synchronized (locks.get(0)) {
              synchronized (locks.get(1)) {
                synchronized (locks.get(2)) {
                  park.run();
                }
              }
            }
          }
        };
    parked.setDaemon(true);
    parked.start();
    while (parked.getStackTrace().length < 3
        || !parked.getStackTrace()[0].getMethodName().equals("park")) {
      Thread.sleep(5);
    }
    if (Runtime.version().feature() >= 21) {
      virtual = Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, park);
      while (((Thread) virtual).getState() != Thread.State.WAITING) {
        Thread.sleep(5);
      }
    }
  }

  private static void obey(String command) {
    churning = command.equals("churn");
    if (churning) {
      new Thread(Exhibits::churn).start();
    } else if (command.equals("grab")) {
      Thread own =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().startsWith("heapside-"))
              .findAny()
              .orElseThrow();
      ClassLoader loader = own.getContextClassLoader();
      Collections.addAll(sidecar, own, own.getClass(), loader, Map.of(loader, "behind"));
    }
  }

  private static void churn() {
    for (int i = 0; churning; i++) {
      for (Collection<Integer> collection : busyCollections) {
        collection.add(i);
        collection.remove(i - 50);
        if (i % 200 == 0) {
          collection.clear();
        }
      }
    }
  }
}
