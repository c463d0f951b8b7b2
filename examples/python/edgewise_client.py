"""A client for edgewise's /select-columns. Copy this file: it needs only the standard library."""

import http.client
import json
import time
import warnings
from urllib.parse import urlsplit

RETRY_AFTER_SECONDS = 30

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Column:
    """A variable of the master. Rows count from 0, and coefficients default to 1. Do not change it later."""

    __slots__ = ("cost", "rows", "coefs", "data", "_rows_text")

    def __init__(self, cost, rows, coefs=None, data=None):
        self.cost = float(cost)
        self.rows = list(map(int, rows))
        self.coefs = None if coefs is None else list(map(float, coefs))
        self.data = data  # yours; never sent
        self._rows_text = None

    def reduced_cost(self, duals):
        prices = map(duals.__getitem__, self.rows)
        return self.cost - sum(prices if self.coefs is None else map(float.__mul__, self.coefs, prices))


class ServiceError(Exception):
    """The service refused a request, and would refuse it again."""


class Selector:
    """One column generation run. With `url=None` it adds every improving column, and can still log."""

    def __init__(self, url, *, rhs=None, senses=None, sense="min", tolerance=1e-6, model=None, key=None,
                 advise=True, log=None, instance=None, timeout=10):
        if log and (instance is None or rhs is None or senses is None):
            raise ValueError("A log needs instance, rhs and senses.")
        self._sign = {"min": 1, "max": -1}[sense]
        self._tolerance = tolerance
        self._advise = advise
        self._model = model
        self._log = log
        self._instance = instance
        self._problem = {"sense": sense, "tolerance": tolerance}
        if rhs is not None:
            self._problem["rhs"] = list(map(float, rhs))
        if senses is not None:
            self._problem["senses"] = list(senses)
        self._advice = {}
        self._down_until = 0
        self._connection = None
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError(f"{url!r} is not an http:// or https:// address.")
            kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
            self._connection = kind(parts.netloc, timeout=timeout)
            self._path = parts.path.rstrip("/").removesuffix("/select-columns") + "/select-columns"
            self._headers = {"Content-Type": "application/json", "User-Agent": "edgewise-python"}
            if key:
                self._headers["Authorization"] = f"Bearer {key}"

    def price(self, pricer, duals):
        """Calls `pricer(duals)` where the advice says, and returns the columns that improve the master."""
        duals = list(map(float, duals))
        blend, advised = self._advice.get("blend"), self._advice.get("pricingDuals", ())
        if blend and len(advised) == len(duals):
            blended = [blend * aim + (1 - blend) * dual for aim, dual in zip(advised, duals)]
            found = self._improving(pricer(blended), duals)
            if found:
                return found
        return self._improving(pricer(duals), duals)

    def select(self, duals, candidates, master=(), values=()):
        """Returns the candidates to add, and the positions in `master` that can be deleted, ascending.

        Nothing to add means that no candidate improves. `values` holds the value of each of `master`.
        """
        duals = list(map(float, duals))
        columns = f'"candidates":{_table(candidates)},"master":{_table(master, values)}'
        request = f'{_encode({**self._problem, "duals": duals})[1:-1]},{columns}'
        if self._log:
            with open(self._log, "a", encoding="utf-8") as log:
                log.write(f'{{"version":1,"instance":{_encode(self._instance)},{request}}}\n')
        if not candidates:
            return [], []
        options = {"advise": self._advise, "model": self._model, "state": self._advice.get("state")}
        given = _encode({name: value for name, value in options.items() if value is not None})
        answer = self._ask(f"{given[:-1]},{request}}}".encode())
        self._advice = answer or {}
        if answer is None:
            return self._improving(candidates, duals), []
        return [candidates[at] for at in answer["selected"]], sorted(answer.get("drop", ()))

    def close(self):
        if self._connection:
            self._connection.close()

    def _improving(self, columns, duals):
        return [column for column in columns if self._sign * column.reduced_cost(duals) < -self._tolerance]

    def _ask(self, body):
        """The service's answer, or None while it is down."""
        if self._connection is None or time.monotonic() < self._down_until:
            return None
        try:
            status, text = self._post(body)
            if status == 200:
                return json.loads(text)
            if status < 500 and status != 429:
                raise ServiceError(f"{status}: {text.decode(errors='replace')[:500]}")
            cause = f"status {status}"
        except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
            self._connection.close()
            cause = error
        warnings.warn(f"edgewise is not answering ({cause}); adding every improving column for now.")
        self._down_until = time.monotonic() + RETRY_AFTER_SECONDS
        return None

    def _post(self, body):
        reused = self._connection.sock is not None
        try:
            self._connection.request("POST", self._path, body, self._headers)
            response = self._connection.getresponse()
            return response.status, response.read()
        except OSError as error:
            # The service closes a connection that stood idle through a long master solve.
            if not reused or isinstance(error, TimeoutError):
                raise
            self._connection.close()
            return self._post(body)


def _table(columns, values=None):
    """Columns as JSON, one array a field. A column's rows are turned into text only once."""
    starts = [0]
    for column in columns:
        if column._rows_text is None:
            column._rows_text = ",".join(map(str, column.rows))
        starts.append(starts[-1] + len(column.rows))
    fields = {"costs": [column.cost for column in columns], "starts": starts}
    if any(column.coefs is not None for column in columns):
        fields["coefs"] = [coef for column in columns for coef in column.coefs or [1] * len(column.rows)]
    if values is not None:
        fields["values"] = list(map(float, values))
    rows = ",".join(column._rows_text for column in columns if column.rows)
    return f'{_encode(fields)[:-1]},"rows":[{rows}]}}'
