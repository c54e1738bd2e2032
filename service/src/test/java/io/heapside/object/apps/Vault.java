package io.heapside.object.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.*;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.crypto.spec.SecretKeySpec;

/** Keeps one secret in all the places where applications keep them. */
@SuppressWarnings({"unused", "IdentityHashMapUsage"})
public final class Vault {
  public static final String SECRET = "marker-7c1e";

  enum Setting {
    USER,
    PASSWORD
  }

  record Header(String name, String value) {}

  record Password(String value) {}

  static class ArrayMap extends AbstractMap<String, String> {
    final String[] names = {"password"};
    final String[] texts = {SECRET};

    @Override
    public Set<Entry<String, String>> entrySet() {
      return Set.of(Map.entry(names[0], texts[0]));
    }
  }

  static class Account {
    String user = "alice";
    String password = SECRET;
    char[] passphrase = SECRET.toCharArray();
    byte[] API_KEY = SECRET.getBytes(UTF_8);
    StringBuilder secretText = new StringBuilder(SECRET);
    List<String> tokens = new ArrayList<>(List.of(SECRET));
    Map<String, String> passwords = new HashMap<>(Map.of("alice", SECRET, SECRET, "alice"));
    AtomicReference<String> accessToken = new AtomicReference<>(SECRET);
    Supplier<String> secretSource = capture(SECRET);
    String dbPass = SECRET;
    String ssn = SECRET;
    int tokenCount = 3;
  }

  static final Map<String, String> pairs = Map.of("user", "alice", "db.password", SECRET);
  static final ThreadLocal<String> callerToken = new ThreadLocal<>();
  static final Thread worker = Thread.currentThread();
  static final Set<String> names = pairs.keySet();
  static final Map<String, String> reversed = new TreeMap<>(pairs).descendingMap();
  static final Account account = new Account();
  static final Map<String, String> settings = new HashMap<>(pairs);
  static final List<Object> others =
      List.of(
          new TreeMap<>(pairs),
          new ConcurrentHashMap<>(pairs).values(),
          new IdentityHashMap<>(pairs),
          new WeakHashMap<>(pairs),
          new EnumMap<>(Map.of(Setting.USER, "alice", Setting.PASSWORD, SECRET)),
          Map.of("password", SECRET),
          Map.entry("password", SECRET),
          System.getenv(),
          System.getProperties(),
          new Header("Authorization", SECRET),
          new Password(SECRET),
          new ArrayMap(),
          new SecretKeySpec(SECRET.getBytes(UTF_8), "AES"),
          new String[] {"--password", SECRET},
          pairs.values(),
          pairs.entrySet(),
          new ArrayList<>(List.of("--token", SECRET)));

  private Vault() {}

  private static Supplier<String> capture(String text) {
    return () -> text;
  }

  public static void main(String[] args) throws IOException {
    callerToken.set(SECRET);
    System.out.println("ready");
    System.in.read();
  }
}
