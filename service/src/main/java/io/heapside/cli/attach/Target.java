package io.heapside.cli.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.base.ProcessId;
import io.heapside.cli.attach.Refusal.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Another process, as proc(5) describes it. Reading about it does not disturb it. */
public final class Target {
  private static final int SIGQUIT = 3;

  private final long pid;
  private final Path proc;
  private final Map<String, List<String>> status = new HashMap<>();

  Target(long pid) throws IOException {
    this.pid = pid;
    proc = Path.of("/proc", Long.toString(pid));
    for (String line : Files.readAllLines(proc.resolve("status"), ISO_8859_1)) {
      String[] pair = line.split(":", 2);
      status.put(pair[0], List.of(pair[pair.length - 1].strip().split("\\s+", -1)));
    }
  }

  /** Refuses unless the process is a HotSpot JVM that this user may attach to. */
  public static Target jvm(long pid) throws IOException {
    requireProc();
    Target target = find(pid).orElseThrow(() -> noSuchProcess(pid));
    String process = target.field("Tgid", 0);
    if (!process.equals(Long.toString(pid))) {
      throw new Refusal(
          Kind.NO_PROCESS, "%d is a thread of process %s. Pass that id.".formatted(pid, process));
    }
    Target self = new Target(ProcessId.current());
    boolean mayAttach =
        self.uid() == 0 || (self.uid() == target.uid() && self.gid() == target.gid());
    if (!mayAttach) {
      throw new Refusal(
          Kind.WRONG_USER,
          "Process %d runs as %s (uid %d, gid %d), and you are uid %d, gid %d. Run this as root, or after: sudo -u '#%3$d' -g '#%4$d'"
              .formatted(pid, target.user(), target.uid(), target.gid(), self.uid(), self.gid()));
    }
    if (!Files.isReadable(target.proc.resolve("root"))) {
      throw new Refusal(
          Kind.WRONG_USER,
          "The kernel does not let you look into process %d of %s. Run this as that user or, if its java has file capabilities, as root with CAP_SYS_PTRACE."
              .formatted(pid, target.user()));
    }
    if (!target.isHotSpot()) {
      throw new Refusal(
          Kind.NOT_A_JVM,
          "Process %d (%s) is not a HotSpot JVM. Run attach with no PID to list the JVMs."
              .formatted(pid, target.name()));
    }
    return target;
  }

  static void requireProc() {
    if (!Files.exists(Path.of("/proc/self/status"))) {
      throw new Refusal(
          Kind.UNREACHABLE, "This needs Linux's /proc. Start the JVM with -javaagent instead.");
    }
  }

  /** Empty also for a process that has ended, but has not been waited for. */
  static Optional<Target> find(long pid) {
    try {
      return Optional.of(new Target(pid)).filter(found -> !found.field("State", 0).equals("Z"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static Refusal noSuchProcess(long pid) {
    return new Refusal(
        Kind.NO_PROCESS,
        "There is no process " + pid + ". Run attach with no PID to list the JVMs.");
  }

  public long pid() {
    return pid;
  }

  /** The id that the process has for itself, which differs in a container. */
  String innerPid() {
    List<String> ids = status.getOrDefault("NSpid", List.of(Long.toString(pid)));
    return ids.get(ids.size() - 1);
  }

  String name() {
    return String.join(" ", status.getOrDefault("Name", List.of()));
  }

  int uid() {
    return Integer.parseUnsignedInt(field("Uid", 1));
  }

  private int gid() {
    return Integer.parseUnsignedInt(field("Gid", 1));
  }

  String user() throws IOException {
    return Files.getOwner(proc).getName();
  }

  boolean isOfThisUser() throws IOException {
    return uid() == new Target(ProcessId.current()).uid();
  }

  /**
   * What makes a command run with the process's rights and no more. Empty if those are this user's,
   * or if there is no setpriv of util-linux: BusyBox's, a link, cannot do it.
   */
  public String withItsRights() throws IOException {
    if (isOfThisUser()
        || !Files.isRegularFile(Path.of("/usr/bin/setpriv"), LinkOption.NOFOLLOW_LINKS)) {
      return "";
    }
    String groups = String.join(",", status.getOrDefault("Groups", List.of()));
    return "setpriv --reuid=%s --regid=%s %s "
        .formatted(
            field("Uid", 1),
            field("Gid", 1),
            groups.isEmpty() ? "--clear-groups" : "--groups=" + groups);
  }

  boolean isStopped() {
    return field("State", 0).equalsIgnoreCase("T");
  }

  /** If not, that signal would end the process. */
  boolean catchesQuit() {
    return (Long.parseUnsignedLong(field("SigCgt", 0), 16) & (1L << (SIGQUIT - 1))) != 0;
  }

  /** The child of a snapshot maps all that its JVM does, but has another name. */
  boolean isHotSpot() throws IOException {
    List<String> files = mappedFiles();
    return files.stream().anyMatch(file -> file.contains("/libjvm.so"))
        && files.stream().noneMatch(file -> file.contains("/libj9vm"))
        && !name().equals("heapside-scan");
  }

  List<String> mappedFiles() throws IOException {
    try (Stream<String> lines = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
      return lines
          .filter(line -> line.contains("/"))
          .map(line -> line.substring(line.indexOf('/')))
          .distinct()
          .toList();
    }
  }

  /** By the names of its threads. */
  public boolean runsHeapside() throws IOException {
    try (Stream<Path> threads = Files.list(proc.resolve("task"))) {
      return threads.anyMatch(thread -> text(thread.resolve("comm")).startsWith("heapside-"));
    }
  }

  List<String> commandLine() {
    return List.of(text(proc.resolve("cmdline")).split("\0", -1));
  }

  /** Each as {@code NAME=value}. */
  public List<String> environment() {
    return List.of(text(environmentFile()).split("\0", -1));
  }

  public Path environmentFile() {
    return proc.resolve("environ");
  }

  /** The way from here to what the process means by an absolute path. */
  public Path reach(String path) {
    return Path.of(proc + "/root" + path);
  }

  /** Whether an absolute path means one file, here and to the process. */
  public boolean seesSameFileAt(String path) {
    try {
      return Files.isSameFile(Path.of(path), reach(path));
    } catch (IOException e) {
      return false;
    }
  }

  /** The kinds are those in {@code /proc/self/ns}, such as {@code mnt} and {@code net}. */
  public boolean sharesNamespace(String kind) throws IOException {
    Path own = Path.of("/proc/self/ns", kind);
    return !Files.isSymbolicLink(own)
        || Files.readSymbolicLink(own).equals(Files.readSymbolicLink(proc.resolve("ns/" + kind)));
  }

  /** HotSpot uses /tmp for attach, whatever {@code java.io.tmpdir} is. */
  Path temp() {
    return reach("/tmp");
  }

  private String field(String name, int index) {
    return status.getOrDefault(name, List.of("0", "0")).get(index);
  }

  /** Empty if it cannot be read, as when a thread has ended meanwhile. */
  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }
}
