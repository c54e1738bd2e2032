# For `promtool test rules`, which PrometheusIT runs.
rule_files:
  - ../../../../docker/prometheus/alerts.yml
evaluation_interval: 1m

tests:
  - name: only a heap that no collection relieves is nearly full
    interval: 1m
    input_series:
      - { series: 'jvm_memory_used_bytes{area="heap",instance="full"}', values: 50x9 90x60 }
      - { series: 'jvm_memory_used_bytes{area="heap",instance="sawtooth"}', values: 99x14 30 99x14 30 99x14 30 99x14 30 99x14 }
      - { series: 'jvm_memory_used_bytes{area="heap",instance="roomy"}', values: 84x70 }
      - { series: 'jvm_memory_used_bytes{area="nonheap",instance="roomy"}', values: 500x70 }
      - { series: 'jvm_memory_max_bytes{area="heap",instance="full"}', values: 100x70 }
      - { series: 'jvm_memory_max_bytes{area="heap",instance="sawtooth"}', values: 100x70 }
      - { series: 'jvm_memory_max_bytes{area="heap",instance="roomy"}', values: 100x70 }
    alert_rule_test:
      - { eval_time: 45m, alertname: HeapsideHeapNearlyFull, exp_alerts: [] }
      - eval_time: 55m
        alertname: HeapsideHeapNearlyFull
        exp_alerts:
          - exp_labels: { severity: critical, area: heap, instance: full }
            exp_annotations:
              summary: No collection brings the heap of full below 85%
              description: GET /heap/suspects shows what fills it.

  - name: only a check that stays DOWN alerts
    interval: 1m
    input_series:
      - { series: 'heapside_check_up{check="database",instance="a"}', values: 1 0x10 }
      - { series: 'heapside_check_up{check="gc",instance="a"}', values: 1x11 }
      - { series: 'heapside_check_up{check="database",instance="b"}', values: 0 0 0 0 1 0 0 0 0 1 0 0 }
    alert_rule_test:
      - { eval_time: 5m, alertname: HeapsideCheckDown, exp_alerts: [] }
      - eval_time: 8m
        alertname: HeapsideCheckDown
        exp_alerts:
          - exp_labels: { severity: critical, check: database, instance: a }
            exp_annotations:
              summary: The check database on a is DOWN
              description: GET /health/ready with a token says why.

  - name: a watch that goes from one bad state to another is not measuring
    interval: 1m
    input_series:
      - { series: 'heapside_watch_status{watch="carts",state="stale",instance="a"}', values: 1x19 stale }
      - { series: 'heapside_watch_status{watch="carts",state="failed",instance="a"}', values: _x20 1x20 }
      - { series: 'heapside_watch_status{watch="pools",state="capped",instance="a"}', values: 1x40 }
      - { series: 'heapside_watch_status{watch="late",state="pending",instance="a"}', values: 1x9 stale }
      - { series: 'heapside_watch_status{watch="late",state="ok",instance="a"}', values: _x10 1x30 }
      - { series: 'heapside_class_status{class="Cart",state="ok",instance="a"}', values: 1x40 }
      - { series: 'heapside_class_status{class="Crat",state="pending",instance="a"}', values: 1x40 }
    alert_rule_test:
      - { eval_time: 29m, alertname: HeapsideNotMeasuring, exp_alerts: [] }
      - eval_time: 35m
        alertname: HeapsideNotMeasuring
        exp_alerts:
          - exp_labels: { severity: warning, watch: carts, instance: a }
            exp_annotations:
              summary: carts on a has no fresh numbers
              description: GET /watches says why.
          - exp_labels: { severity: warning, class: Crat, instance: a }
            exp_annotations:
              summary: Crat on a has no fresh numbers
              description: GET /watches says why.
