package io.heapside.heap.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryLimitsTest {
  private static final String PROC = "22 28 0:20 / /proc rw,nosuid shared:12 - proc proc rw";
  private static final String UNIFIED = "30 23 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw";

  @Test
  void aLimitOnAnyAncestorCounts() {
    assertThat(cgroups("0::/kubepods/pod1", PROC, UNIFIED))
        .containsExactly(
            "/sys/fs/cgroup", "/sys/fs/cgroup/kubepods", "/sys/fs/cgroup/kubepods/pod1");
  }

  @Test
  void aCgroupNamespaceShowsTheContainerAsTheRoot() {
    assertThat(cgroups("0::/", UNIFIED)).containsExactly("/sys/fs/cgroup");
  }

  @Test
  void versionOneInAContainerMountsOnlyItsOwnMemoryCgroup() {
    assertThat(
            cgroups(
                "7:memory:/docker/abc",
                "40 30 0:33 /docker/abc /sys/fs/cgroup/cpu ro master:9 - cgroup cgroup rw,cpu",
                "41 30 0:34 /docker/abc /sys/fs/cgroup/memory ro master:10 - cgroup cgroup rw,memory"))
        .containsExactly("/sys/fs/cgroup/memory");
  }

  @Test
  void otherControllersAreIgnored() {
    assertThat(cgroups("3:cpu,cpuacct:/a", UNIFIED, "41 30 0:34 / /m ro - cgroup cgroup rw,memory"))
        .isEmpty();
  }

  private static List<String> cgroups(String membership, String... mounts) {
    return MemoryLimits.cgroupsOf(List.of(membership), List.of(mounts)).stream()
        .map(Path::toString)
        .toList();
  }
}
