import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Completes heapside.jar, which arrives with only the classes that the host may see. All else is
 * added in the layout that {@code io.heapside.boot.NestedLoader} reads. The libraries are relocated
 * once and kept in the build directory, so a rebuild costs only Heapside's own classes.
 */
public final class Packer {
  private static final String PRIVATE = "HEAPSIDE-INF/private/";
  private static final String DEMO = "HEAPSIDE-INF/demo/";
  private static final String SUFFIX = ".bin";
  private static final String STAND_INS = "io/heapside/base/StandIns";
  private static final int BUNDLES = 32;
  private static final int MAJOR_VERSION_BYTE = 7;
  private static final String SERVICES = "META-INF/services/";

  /**
   * Packages that other agents instrument by name, and the libraries' system properties, which a
   * class loader does not isolate.
   */
  private static final Pattern RELOCATED =
      Pattern.compile(
          "(org.eclipse.jetty|org.slf4j|io.javalin|jakarta.servlet|com.fasterxml|kotlin)[./]"
              + "|(jetty|slf4j|STOP)\\.|JETTY_");

  /** JDK methods that would change the host's state. {@code StandIns} has one for each. */
  private static final Set<String> REDIRECTED =
      Set.of(
          "java/lang/management/ManagementFactory.getPlatformMBeanServer()",
          "java/lang/System.setProperty(Ljava/lang/String;Ljava/lang/String;)",
          "java/time/ZonedDateTime.now()",
          "java/util/Locale.getAvailableLocales()");

  private static final Pattern DROPPED =
      Pattern.compile(
          "META-INF/(MANIFEST.MF|INDEX.LIST|(maven|versions)/.*|.*\\.(SF|RSA|DSA))"
              + "|module-info.class|.*\\.(kotlin_\\w+|xsd|dtd|pro|proto)"
              + "|org/apache/commons/codec/language/.*");

  public static void main(String[] args) throws IOException {
    Path target = Path.of(args[0]);
    Path jar = target.resolve("heapside.jar");
    Path draft = target.resolve("heapside.draft");
    Path classes = target.resolve("classes");
    Files.copy(packedLibraries(target), draft, StandardCopyOption.REPLACE_EXISTING);
    Map<String, byte[]> own = new TreeMap<>();
    Map<String, byte[]> demo = new TreeMap<>();
    Map<String, byte[]> uncompressed = new TreeMap<>();
    try (FileSystem out = FileSystems.newFileSystem(draft);
        FileSystem visible = FileSystems.newFileSystem(jar)) {
      for (Path file : filesUnder(visible.getPath("/"))) {
        byte[] content = Files.readAllBytes(file);
        if (file.endsWith("Heapside.class") || file.endsWith("Agent.class")) {
          content[MAJOR_VERSION_BYTE] = Opcodes.V1_8;
        }
        uncompressed.put(file.toString(), content);
      }
      for (Path file : filesUnder(classes)) {
        String name = classes.relativize(file).toString().replace(File.separatorChar, '/');
        byte[] content = relocate(name, Files.readAllBytes(file));
        if (!name.endsWith(".class")) {
          write(out.getPath(PRIVATE + name + SUFFIX), content);
        } else if (!Files.exists(visible.getPath(name))) {
          (name.startsWith("io/heapside/demo/") ? demo : own).put(name, content);
        }
      }
    }
    uncompressed.putAll(bundles(PRIVATE + "classes/", own));
    uncompressed.putAll(bundles(DEMO + "classes/", demo));
    store(draft, uncompressed);
    Files.move(draft, jar, StandardCopyOption.REPLACE_EXISTING);
  }

  private static Path packedLibraries(Path target) throws IOException {
    String libraries = Files.readString(target.resolve("libraries.txt")).strip();
    String recipe = Files.readString(target.resolveSibling("src/build/java/Packer.java"));
    Path packed = target.resolve("libraries-%08x.zip".formatted((libraries + recipe).hashCode()));
    if (Files.exists(packed)) {
      return packed;
    }
    Map<String, byte[]> entries = new LinkedHashMap<>();
    for (String library : libraries.split(File.pathSeparator)) {
      readLibrary(new File(library), entries);
    }
    Path draft = target.resolve("libraries.draft");
    // The empty manifest keeps the first place for the real one.
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(draft), new Manifest())) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        if (!entry.getKey().endsWith(".class")) {
          out.putNextEntry(new JarEntry(PRIVATE + entry.getKey() + SUFFIX));
          out.write(entry.getValue());
        }
      }
    }
    entries.keySet().removeIf(name -> !name.endsWith(".class"));
    store(draft, bundles(PRIVATE + "libraries/", entries));
    return Files.move(draft, packed);
  }

  /** The jar entries for these classes, as {@code io.heapside.boot.Bundles} reads them. */
  private static Map<String, byte[]> bundles(String folder, Map<String, byte[]> classes)
      throws IOException {
    Map<String, byte[]> bundles = new TreeMap<>();
    for (Map.Entry<Integer, List<String>> group :
        classes.keySet().stream()
            .collect(Collectors.groupingBy(name -> Math.floorMod(name.hashCode(), BUNDLES)))
            .entrySet()) {
      ByteArrayOutputStream bundle = new ByteArrayOutputStream();
      ByteArrayOutputStream members = new ByteArrayOutputStream();
      DataOutputStream index = new DataOutputStream(bundle);
      index.writeInt(group.getValue().size());
      for (String name : group.getValue()) {
        DataOutputStream member = new DataOutputStream(members);
        member.writeUTF(name);
        member.writeInt(classes.get(name).length);
        try (OutputStream deflater = new DeflaterOutputStream(member)) {
          deflater.write(classes.get(name));
        }
        index.writeInt(name.hashCode());
        index.writeInt(member.size());
      }
      members.writeTo(bundle);
      bundles.put(folder + group.getKey() + SUFFIX, bundle.toByteArray());
    }
    return bundles;
  }

  /** Without compression, so that a reader can skip through them. */
  private static void store(Path jar, Map<String, byte[]> entries) throws IOException {
    try (FileSystem out = FileSystems.newFileSystem(jar, Map.of("compressionMethod", "STORED"))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        write(out.getPath(entry.getKey()), entry.getValue());
      }
    }
  }

  private static void readLibrary(File library, Map<String, byte[]> entries) throws IOException {
    try (JarFile jar = new JarFile(library)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (entry.isDirectory() || DROPPED.matcher(name).matches()) {
          continue;
        }
        byte[] content;
        try (InputStream in = jar.getInputStream(entry)) {
          content = relocate(name, in.readAllBytes());
        }
        if (name.startsWith(SERVICES)) {
          String service = SERVICES + relocate(name.substring(SERVICES.length()));
          entries.merge(service, content, (a, b) -> bytes(text(a) + "\n" + text(b)));
        } else if (name.matches("(META-INF/)?(LICENSE|NOTICE)[^/]*")) {
          entries.put("licenses/" + library.getName() + "/" + name, content);
        } else {
          entries.putIfAbsent(relocate(name), content);
        }
      }
    }
  }

  private static byte[] relocate(String name, byte[] content) {
    if (name.startsWith(SERVICES)) {
      return bytes(text(content).lines().map(Packer::relocate).collect(Collectors.joining("\n")));
    }
    if (!name.endsWith(".class")) {
      return content;
    }
    Remapper names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String internalName) {
            return name.endsWith("/StdDateFormat.class")
                    && internalName.equals("java/text/SimpleDateFormat")
                ? STAND_INS + "$UnusedDateFormat"
                : relocate(internalName);
          }

          @Override
          public Object mapValue(Object value) {
            return value instanceof String text ? relocate(text) : super.mapValue(value);
          }
        };
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor next = name.startsWith("io/heapside/") ? writer : withStandIns(writer);
    new ClassReader(content).accept(new ClassRemapper(next, names), 0);
    return writer.toByteArray();
  }

  private static ClassVisitor withStandIns(ClassVisitor next) {
    return new ClassVisitor(Opcodes.ASM9, next) {
      @Override
      public MethodVisitor visitMethod(
          int access, String name, String type, String signature, String[] exceptions) {
        return new MethodVisitor(
            api, super.visitMethod(access, name, type, signature, exceptions)) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String method, String descriptor, boolean onInterface) {
            String call =
                owner + "." + method + descriptor.substring(0, descriptor.indexOf(')') + 1);
            String target = REDIRECTED.contains(call) ? STAND_INS : owner;
            super.visitMethodInsn(opcode, target, method, descriptor, onInterface);
          }
        };
      }
    };
  }

  /** Takes a class, resource or property name, written with dots or with slashes. */
  private static String relocate(String name) {
    int start = name.startsWith("/") ? 1 : 0;
    String relative = name.substring(start);
    if (!RELOCATED.matcher(relative).lookingAt()) {
      return name;
    }
    String prefix = name.contains("/") ? "io/heapside/shaded/" : "io.heapside.shaded.";
    return name.substring(0, start) + prefix + relative;
  }

  private static List<Path> filesUnder(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
