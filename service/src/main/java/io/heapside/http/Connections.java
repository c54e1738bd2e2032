package io.heapside.http;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;

/**
 * Bounds the open connections so that strangers, who have shown no token, cannot crowd anyone out:
 * a newcomer is always let in, at the cost of the stranger who has been there longest.
 */
final class Connections implements Connection.Listener {
  static final int MAX_STRANGERS = 256;
  static final int MAX_KNOWN = 256;

  private final Set<EndPoint> strangers = new LinkedHashSet<>();
  private final Set<EndPoint> known = new HashSet<>();

  @Override
  public void onOpened(Connection connection) {
    EndPoint eldest;
    synchronized (this) {
      strangers.add(connection.getEndPoint());
      if (strangers.size() <= MAX_STRANGERS) {
        return;
      }
      eldest = strangers.iterator().next();
      strangers.remove(eldest);
    }
    eldest.close();
  }

  @Override
  public synchronized void onClosed(Connection connection) {
    strangers.remove(connection.getEndPoint());
    known.remove(connection.getEndPoint());
  }

  /** Notes that the connection has shown a valid token. */
  synchronized void trust(EndPoint connection) {
    if (strangers.remove(connection) && known.size() < MAX_KNOWN) {
      known.add(connection);
    }
  }

  /**
   * Whether it may send another request. A stranger may not, or it could pile up unread replies
   * until each further one, however small, held a thread.
   */
  synchronized boolean mayStayOpen(EndPoint connection) {
    return known.contains(connection);
  }
}
