package io.heapside.object;

import io.heapside.base.HeapUse;
import io.heapside.base.Problem;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ids of objects. An id does not keep its object alive, and stays the same until {@link
 * #CAPACITY} other ids have been used since its last use.
 *
 * <p>An id is the object's identity hash, a serial number, and a signature of both under a key of
 * this run. So it cannot be guessed, and one that is gone is told from one that never was without
 * keeping anything.
 */
public final class Handles {
  public static final int CAPACITY = 100_000;

  /** While the heap is nearly full. */
  private static final int TIGHT_CAPACITY = 15_000;

  private static final Pattern ID = Pattern.compile("[0-9a-f]{28}");
  private static final HexFormat HEX = HexFormat.of();

  /**
   * An id's object.
   *
   * @param named whether it was ever reached under a name that lets a read token see its text
   */
  public record Target(Object object, boolean named) {}

  private final Map<Handle, Handle> handles = new LinkedHashMap<>(16, 0.8f, true);
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Signer signer = new Signer();
  private int lastSerial;
  private int capacity = CAPACITY;

  /** A full table takes about 10 MB. */
  static int capacityNow() {
    return HeapUse.hasRoom(16 * HeapUse.MIB) ? CAPACITY : TIGHT_CAPACITY;
  }

  /** The id of an object that was reached under no name, as a scan finds it. */
  public String idOf(Object object) {
    return idOf(object, false);
  }

  synchronized String idOf(Object object, boolean named) {
    if (Visibility.isOwnObject(object)) {
      throw new IllegalArgumentException("Heapside's own objects have no ids");
    }
    for (Reference<?> dead = collected.poll(); dead != null; dead = collected.poll()) {
      handles.remove(dead);
    }
    Handle fresh = new Handle(object, collected, System.identityHashCode(object), ++lastSerial);
    Handle handle = handles.computeIfAbsent(fresh, absent -> absent);
    handle.named |= named;
    if (lastSerial % 1024 == 0) {
      capacity = capacityNow();
    }
    while (handles.size() > capacity) {
      Handle eldest = handles.keySet().iterator().next();
      handles.remove(eldest);
      if (eldest.lasting) {
        handles.put(eldest, eldest);
      }
    }
    return format(handle.hash, handle.serial);
  }

  /**
   * The object of an id.
   *
   * @throws Problem 404 if this run never issued the id, and 410 if it no longer stands
   */
  public Object objectOf(String id) {
    return targetOf(id).object();
  }

  /** As {@link #objectOf}. */
  public synchronized Target targetOf(String text) {
    String id = text.strip().toLowerCase(Locale.ROOT);
    boolean wellFormed = ID.matcher(id).matches();
    int hash = wellFormed ? HexFormat.fromHexDigits(id, 0, 8) : 0;
    int serial = wellFormed ? HexFormat.fromHexDigits(id, 8, 16) : 0;
    if (!wellFormed
        || !MessageDigest.isEqual(HEX.parseHex(id), HEX.parseHex(format(hash, serial)))) {
      throw new Problem(
          Problem.Kind.NOT_FOUND,
          "This run of the JVM has issued no such id. Take one from a reply of /heap/instances or"
              + " /classes/{name}.");
    }
    Handle handle = handleOf(id);
    Object object = handle == null ? null : handle.get();
    if (handle == null || object == null) {
      throw new Problem(
          Problem.Kind.GONE,
          "The object has been collected, or its id has lapsed because "
              + capacity
              + " others were used since. Query again for a fresh id.");
    }
    return new Target(object, handle.named);
  }

  /** The objects of the ids that were used last. */
  public synchronized List<Object> recent(int limit) {
    return handles.keySet().stream()
        .skip(Math.max(0, handles.size() - limit))
        .map(Handle::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Exempts an id from lapsing, or ends that. Far fewer than the capacity may last at a time. */
  public synchronized void setLasting(String id, boolean lasting) {
    Handle handle = handleOf(id);
    if (handle != null) {
      handle.lasting = lasting;
    }
  }

  private @Nullable Handle handleOf(String id) {
    return handles.get(
        new Handle(
            null, null, HexFormat.fromHexDigits(id, 0, 8), HexFormat.fromHexDigits(id, 8, 16)));
  }

  private String format(int hash, int serial) {
    byte[] body = ByteBuffer.allocate(8).putInt(hash).putInt(serial).array();
    return HEX.formatHex(body) + signer.sign(body);
  }

  /** Equal to a handle of the same object or the same serial, so one table finds it by either. */
  private static final class Handle extends WeakReference<Object> {
    final int hash;
    final int serial;
    boolean named;
    boolean lasting;

    Handle(@Nullable Object object, @Nullable ReferenceQueue<Object> queue, int hash, int serial) {
      super(object, queue);
      this.hash = hash;
      this.serial = serial;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Handle that)) {
        return false;
      }
      Object object = get();
      return serial == that.serial || (object != null && that.refersTo(object));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
