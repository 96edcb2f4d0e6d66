"""A clock on which waiting takes no time."""

import threading
import time


class Clock:
    def __init__(self):
        self.waits, self._now, self._lock = [], float(int(time.time())), threading.Lock()

    def now(self):
        return self._now

    def sleep(self, seconds):
        with self._lock:
            self.waits.append(seconds)
            self._now += seconds
