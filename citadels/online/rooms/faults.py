"""What goes wrong in the server itself. The details go to its owner alone."""

from collections.abc import Callable

from citadels.common.errors import FaultError, InputError, PluginError
from citadels.common.wording import Text
from citadels.online.protocol import RefusalError


def refusal_of(error: Exception, report: Callable[[Text], None], code: str = "") -> RefusalError:
    """Word whatever went wrong for a client. A fault's details are given to `report`."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, InputError) and not isinstance(error, PluginError | FaultError):
        return RefusalError("denied", error.text)
    return reported(error, report, code)


def cause_of(error: Exception) -> Text:
    """Word any exception for the server's owner."""
    return error.text if isinstance(error, InputError) else Text(repr(error))


def reported(error: Exception, report: Callable[[Text], None], code: str = "") -> RefusalError:
    """Tell the server's owner of a fault, and give what guests are told of it."""
    cause = cause_of(error)
    report(Text("Table {code}: {cause}", code=code, cause=cause) if code else cause)
    if isinstance(error, PluginError):
        told = "A card of the server's plugins has failed, and its owner has been told why."
        return RefusalError("stopped", told)
    return RefusalError("stopped", "The server has failed, and its owner has been told why.")
