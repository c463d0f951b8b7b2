"""A client for edgewise. It needs only the standard library; `edgewise.highs` and `edgewise.scip` need their solver."""

from .bounded import PricingError
from .client import Answer, local_url, models, solve
from .column import Column
from .connection import VERSION as __version__
from .connection import ServiceError
from .selector import Pricer, Selector
from .server import Server

__all__ = ["Answer", "Column", "Pricer", "PricingError", "Selector", "Server", "ServiceError", "__version__",
           "local_url", "models", "solve"]
