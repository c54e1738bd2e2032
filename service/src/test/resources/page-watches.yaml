# Static fields only, so that every scan in PageIT is the page's.
watches:
  - name: backlog
    static: io.heapside.page.apps.Orders.BACKLOG
    value: size(this)
  - name: ledgers
    static: io.heapside.page.apps.Orders.LEDGERS
    value: size(this)
    labels:
      title: this.map(key, key)[0]
  - name: broken
    static: io.heapside.page.apps.Orders.ABSENT
