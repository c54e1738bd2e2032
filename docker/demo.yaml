# Heapside's options for the demo in compose.yaml.
tokenFile: /run/secrets/heapside-read
metricsTokenFile: /run/secrets/heapside-metrics
probePort: 7421
watchInterval: 15s
classes: [io.heapside.demo.Cart]
watches:
  - name: listeners
    help: Listeners that the checkout holds
    class: io.heapside.demo.Checkout
    value: size(listeners)
    aggregate: sum
