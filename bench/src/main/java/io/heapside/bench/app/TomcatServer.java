package io.heapside.bench.app;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Tomcat with many sessions, each of which has a cart that a request replaces. */
public final class TomcatServer {
  public static final int SESSIONS = 50_000;

  /** Fails without a session. */
  private static final class CartServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      HttpSession session = request.getSession(false);
      session.setAttribute("cart", List.of(request.getRequestURI()));
      response.getWriter().print(session.getId());
    }
  }

  private TomcatServer() {}

  static void start(int port) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(port);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "cart", new CartServlet()).addMapping("/cart");
    tomcat.start();
    for (int i = 0; i < SESSIONS; i++) {
      context
          .getManager()
          .createSession("s" + i)
          .getSession()
          .setAttribute("cart", List.of("" + i));
    }
  }
}
