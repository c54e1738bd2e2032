package io.heapside.bridge.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
  private static Sample sample;

  @BeforeAll
  static void build(@TempDir Path dir) throws Exception {
    // As under musl, dlclose leaves the variables of the library as they are.
    sample = Sample.built("loading", dir, "-Wl,-z,nodelete");
  }

  @Test
  void aStaticInitializerMayUseAnyBindingWhileTheLibraryLoads() throws Exception {
    assertThat(sample.java("Plugin")).containsExactly("42");
  }

  @Test
  void aFailedLoadThrowsItsCauseAndLeavesNothingBound() throws Exception {
    assertThat(sample.java("-Dbroken=true", "Plugin"))
        .containsExactly("java.lang.IllegalStateException: broken", "unbound");
  }

  @Test
  void theLibraryGoesWithItsLoaderAndServesTheNext() throws Exception {
    assertThat(sample.java("Host", "none", "none", "none")).containsExactly("42", "42", "42");
  }

  @Test
  void aLoaderThatLacksAClassFailsWithoutTouchingThoseOfAnEarlierLoader() throws Exception {
    assertThat(sample.java("Host", "none", "Early", "none"))
        .containsExactly("42", "java.lang.ClassNotFoundException: Early", "unbound", "42");
  }
}
