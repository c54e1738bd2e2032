package io.heapside.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypedOptionsTest {
  @Test
  void wordsCommasAndDashesAllSeparateOptions() {
    assertThat(TypedOptions.parse(List.of("a=1,b=2,", "--c=3", "--d", "4", "mask=x{1,2}")))
        .containsExactly("a=1", "b=2", "c=3", "d=4", "mask=x{1,2}");
  }

  @Test
  void onlyPathsStartAtTheCommandsDirectory() {
    Path here = Path.of("").toAbsolutePath();
    assertThat(TypedOptions.parse(List.of("config=a", "WORK_DIR=b", "tokenFile=/c", "host=d")))
        .containsExactly(
            "config=" + here + "/a", "WORK_DIR=" + here + "/b", "tokenFile=/c", "host=d");
    assertThat(TypedOptions.parse(List.of("tokenFile=~/t")).get(0)).matches("tokenFile=/[^~]*t");
  }

  @Test
  void aWordWithNoValueIsRefusedAndNotQuoted() {
    assertThatThrownBy(() -> TypedOptions.parse(List.of("s3cret")))
        .hasMessageContaining("name=value")
        .hasMessageNotContaining("s3cret");
  }
}
