"""What goes wrong in the server itself. The details go to its owner alone."""

from collections.abc import Callable

from citadels.common.errors import FaultError, InputError, PluginError
from citadels.online.protocol import RefusalError


def refusal_of(error: Exception, report: Callable[[str], None], code: str = "") -> RefusalError:
    """Word whatever went wrong for a client. A fault's details are given to `report`."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, InputError) and not isinstance(error, PluginError | FaultError):
        return RefusalError("denied", error.text)
    return reported(error, report, code)


def reported(error: Exception, report: Callable[[str], None], code: str = "") -> RefusalError:
    """Tell the server's owner of a fault, and give what guests are told of it."""
    detail = str(error) if isinstance(error, InputError) else repr(error)
    report(f"Table {code}: {detail}" if code else detail)
    if isinstance(error, PluginError):
        told = "A card of the server's plugins has failed, and its owner has been told why."
        return RefusalError("stopped", told)
    return RefusalError("stopped", "The server has failed, and its owner has been told why.")
