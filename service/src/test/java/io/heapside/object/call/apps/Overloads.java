package io.heapside.object.call.apps;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Each overload returns its own parameter types. */
public final class Overloads {
  private Overloads() {}

  public static String f(int p0) {
    return "int";
  }

  public static String f(long p0) {
    return "long";
  }

  public static String f(double p0) {
    return "double";
  }

  public static String f(Object p0) {
    return "Object";
  }

  public static String f(String p0) {
    return "String";
  }

  public static String f(CharSequence p0, Object p1) {
    return "CharSequence, Object";
  }

  public static String f(Object... p0) {
    return "Object...";
  }

  public static String f(int p0, long... p1) {
    return "int, long...";
  }

  public static String g(long p0) {
    return "long";
  }

  public static String g(Integer p0) {
    return "Integer";
  }

  public static String g(byte p0) {
    return "byte";
  }

  public static String g(Object p0, Object p1) {
    return "Object, Object";
  }

  public static String g(String... p0) {
    return "String...";
  }

  public static String g(Object... p0) {
    return "Object...";
  }

  public static String h(String p0) {
    return "String";
  }

  public static String h(List<String> p0) {
    return "List<String>";
  }

  public static String h(Collection<String> p0) {
    return "Collection<String>";
  }

  public static String k(byte p0, TimeUnit p1) {
    return "byte, TimeUnit";
  }

  public static String k(int p0, TimeUnit p1) {
    return "int, TimeUnit";
  }

  public static String k(float p0) {
    return "float";
  }

  public static String k(int[] p0) {
    return "int[]";
  }

  public static String k(long[] p0) {
    return "long[]";
  }
}
