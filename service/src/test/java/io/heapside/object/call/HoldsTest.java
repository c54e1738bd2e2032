package io.heapside.object.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapside.object.Handles;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HoldsTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final Handles handles = new Handles();
  @AutoClose private final Holds holds = new Holds(handles);

  @Test
  void pinsAreCapped() {
    Object first = new Object();
    holds.pin(first, HOUR);
    for (int i = 1; i < Holds.MAX_PINS; i++) {
      holds.pin(new Object(), HOUR);
    }
    assertThatThrownBy(() -> holds.pin(new Object(), HOUR)).hasMessageContaining("Unpin one");
    holds.pin(first, HOUR);
    holds.release(first);
    holds.pin(new Object(), HOUR);
  }

  @Test
  void aHeldIdOutlastsAnyNumberOfOthers() {
    List<Object> objects = Stream.generate(Object::new).limit(Handles.CAPACITY + 2).toList();
    String pinned = holds.pin(objects.get(0), HOUR);
    String plain = handles.idOf(objects.get(1));
    objects.stream().skip(2).forEach(handles::idOf);

    assertThat(handles.objectOf(pinned)).isSameAs(objects.get(0));
    assertThatThrownBy(() -> handles.objectOf(plain)).hasMessageContaining("lapsed");
  }
}
