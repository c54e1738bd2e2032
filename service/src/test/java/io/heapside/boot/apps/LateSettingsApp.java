package io.heapside.boot.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.Security;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;
import javax.management.MBeanServerFactory;

/** Makes settings that the JDK reads only once, each time it is given a line of input. */
public final class LateSettingsApp {
  public static final class OwnLogManager extends LogManager {}

  private LateSettingsApp() {}

  public static void main(String[] args) throws Exception {
    Set<?> properties = Map.copyOf(System.getProperties()).entrySet();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    in.readLine();
    afterTheStart();
    in.readLine();
    Set<?> changed = new HashSet<>(System.getProperties().entrySet());
    changed.removeAll(properties);
    System.out.println("changed properties " + changed);
    afterQueries();
  }

  private static void afterTheStart() throws Exception {
    String parallelism = "java.util.concurrent.ForkJoinPool.common.parallelism";
    System.setProperty(parallelism, "37");
    System.out.println("parallelism " + ForkJoinPool.getCommonPoolParallelism());
    System.clearProperty(parallelism);

    Security.setProperty("security.provider.1", "SunJCE");
    Security.setProperty("security.provider.5", "SUN");
    System.out.println("first provider " + Security.getProviders()[0].getName());
  }

  private static void afterQueries() throws Exception {
    System.out.println("MBean servers " + MBeanServerFactory.findMBeanServer(null).size());
    System.out.println("threads in main's group " + Thread.activeCount());

    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println("log manager " + LogManager.getLogManager().getClass().getSimpleName());

    System.setProperty("user.timezone", "Asia/Kathmandu");
    System.out.println("time zone " + TimeZone.getDefault().getID());

    Security.setProperty("networkaddress.cache.ttl", "77");
    Class<?> policy = Class.forName("sun.net.InetAddressCachePolicy");
    System.out.println("address ttl " + policy.getMethod("get").invoke(null));
  }
}
