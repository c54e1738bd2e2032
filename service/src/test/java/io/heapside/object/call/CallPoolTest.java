package io.heapside.object.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CallPoolTest {
  @AutoClose private final CallPool pool = new CallPool("call", 1, 1);
  private final CompletableFuture<String> started = new CompletableFuture<>();

  @Test
  void aRequestTooManyIsRefusedUntilOneReturns() {
    CompletableFuture<Object> release = new CompletableFuture<>();
    CompletableFuture<Object> first = CompletableFuture.supplyAsync(() -> run(release::join));
    started.join();

    assertThatThrownBy(() -> run(() -> 2)).hasMessageContaining("under way already");
    release.complete(1);
    assertThat(first.join()).isEqualTo(1);
    assertThat(run(() -> 3)).isEqualTo(3);
  }

  private Object run(Supplier<Object> work) {
    ClassLoader loader = getClass().getClassLoader();
    return pool.run(loader, Duration.ofMinutes(1), () -> new Action("", work), started::complete);
  }
}
