package io.heapside.bench.app;

import java.lang.management.ManagementFactory;
import javax.management.ObjectName;

/** Holds one object that Heapside reads as it is, and Jolokia as an MBean. */
public final class AccountApp {
  public static final String MBEAN = "bench:type=Account";
  public static final int BALANCE = 424_242;

  private static final Account ACCOUNT = new Account(BALANCE);

  /** What Jolokia sees. */
  public interface AccountMBean {
    int getBalance();

    int balanceAfter(int deposit);
  }

  /** What Heapside sees. */
  public static final class Account implements AccountMBean {
    private final int balance;

    Account(int balance) {
      this.balance = balance;
    }

    @Override
    public int getBalance() {
      return balance;
    }

    @Override
    public int balanceAfter(int deposit) {
      return balance + deposit;
    }
  }

  private AccountApp() {}

  public static void main(String[] args) throws Exception {
    ManagementFactory.getPlatformMBeanServer().registerMBean(ACCOUNT, new ObjectName(MBEAN));
    Console.serve(command -> "done");
  }
}
