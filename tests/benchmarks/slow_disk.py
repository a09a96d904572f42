"""heatcheck on a simulated disk whose every sync takes 2 ms more."""

import time

from heatcheck.cli import main
from heatcheck.store.database import Store

commit = Store.commit


def slow_commit(store):
    writes = store._db.in_transaction
    commit(store)
    if writes:
        time.sleep(0.002)


Store.commit = slow_commit
main()
