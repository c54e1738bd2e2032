groups:
  - name: heapside
    rules:
      # The least count is rising, and has passed the greatest of 40 minutes before. A cache that
      # fills and empties does neither.
      - alert: HeapsideClassLeak
        expr: |
          min_over_time(heapside_class_live_objects[20m])
            > max_over_time(heapside_class_live_objects[20m] offset 40m) + 1000
          and
          min_over_time(heapside_class_live_objects[20m])
            > min_over_time(heapside_class_live_objects[20m] offset 20m)
        for: 20m
        labels:
          severity: warning
        annotations:
          summary: "Live {{ $labels.class }} objects on {{ $labels.instance }} keep growing"
          description: "GET /heap/paths?class={{ $labels.class }} shows what holds them."

      # For a leak in a class that nobody has listed.
      - alert: HeapsideHeapNearlyFull
        expr: |
          min_over_time(jvm_memory_used_bytes{area="heap"}[20m])
            > 0.85 * jvm_memory_max_bytes{area="heap"}
        for: 20m
        labels:
          severity: critical
        annotations:
          summary: "No collection brings the heap of {{ $labels.instance }} below 85%"
          description: "GET /heap/suspects shows what fills it."

      - alert: HeapsideCheckDown
        expr: heapside_check_up == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The check {{ $labels.check }} on {{ $labels.instance }} is DOWN"
          description: "GET /health/ready with a token says why."

      - alert: HeapsideNotMeasuring
        expr: |
          sum without (state) (heapside_watch_status{state!~"ok|capped"})
          or
          sum without (state) (heapside_class_status{state!="ok"})
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.watch }}{{ $labels.class }} on {{ $labels.instance }} has no fresh numbers"
          description: "GET /watches says why."
