import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs the plugin once for each argument, in a new loader that lacks the class of that name. The JVM
 * lends a library to one loader at a time, so each run waits for the last loader to be unloaded.
 */
public class Host {
  public static void main(String[] args) throws Exception {
    URL[] path = {Host.class.getProtectionDomain().getCodeSource().getLocation()};
    int runs = 0;
    for (int attempt = 0; attempt < 500 && runs < args.length; attempt++) {
      runs += run(path, args[runs]) ? 1 : 0;
      System.gc();
      Thread.sleep(20);
    }
  }

  private static boolean run(URL[] path, String missing) throws Exception {
    var loader =
        new URLClassLoader(path, null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(missing)) {
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        };
    try (loader) {
      loader.loadClass("Plugin").getMethod("main", String[].class).invoke(null, (Object) null);
      return true;
    } catch (InvocationTargetException e) {
      if (String.valueOf(e.getCause()).contains("already loaded in another classloader")) {
        return false;
      }
      throw e;
    }
  }
}
