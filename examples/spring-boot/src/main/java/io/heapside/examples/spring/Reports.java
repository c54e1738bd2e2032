package io.heapside.examples.spring;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** A service with a common fault: it waits for something else while it holds a connection. */
@SpringBootApplication
@RestController
public class Reports {
  private final DataSource pool;
  private final CountDownLatch printerReady = new CountDownLatch(1);

  Reports(DataSource pool) {
    this.pool = pool;
  }

  public static void main(String[] args) {
    SpringApplication.run(Reports.class, args);
  }

  /** Answers once someone has posted to {@code /printer}. */
  @GetMapping("/report")
  public int report() throws SQLException, InterruptedException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet total = statement.executeQuery("SELECT SUM(X) FROM SYSTEM_RANGE(1, 100)")) {
      printerReady.await();
      total.next();
      return total.getInt(1);
    }
  }

  @PostMapping("/printer")
  public void startPrinter() {
    printerReady.countDown();
  }
}
