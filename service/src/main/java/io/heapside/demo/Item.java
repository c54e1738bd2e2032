package io.heapside.demo;

record Item(String sku, int quantity, int priceCents) {}
