package io.heapside.boot.apps;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import kotlin.KotlinVersion;
import org.eclipse.jetty.server.Server;
import org.slf4j.LoggerFactory;

/** Uses its own versions of the libraries that Heapside bundles, once it has a line of input. */
public final class OlderLibrariesApp {
  private OlderLibrariesApp() {}

  public static void main(String[] args) throws Exception {
    System.in.read();
    System.out.println("starting");
    new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).start();
    LoggerFactory.getLogger("app").info("the application's own log");
    System.out.println(
        "versions %s %s %s"
            .formatted(Server.getVersion(), new ObjectMapper().version(), KotlinVersion.CURRENT));
  }
}
