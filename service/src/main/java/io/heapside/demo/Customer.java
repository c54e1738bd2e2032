package io.heapside.demo;

record Customer(String name, String email, String sessionToken) {}
