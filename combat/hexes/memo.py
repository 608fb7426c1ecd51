"""Results that are kept for as long as they go on being used."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Threads share one without a lock: a result is stored whole or not at all, and at worst worked out twice."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable) -> Any:
        return self._results.get(key)

    def put(self, key: Hashable, result: T) -> T:
        self._results.pop(key, None)
        self._results[key] = result
        if len(self._results) > self._size:
            self._results.popitem(last=False)
        return result

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        result: T | None = self.get(key)
        return self.put(key, compute() if result is None else result)
