"""The names that `typing` gained in Python 3.11, in forms that `typing.get_type_hints` resolves on 3.10."""

import sys
from typing import TYPE_CHECKING, Any, TypeVar

if sys.version_info >= (3, 11):
    from typing import Self, Unpack
elif TYPE_CHECKING:
    from typing_extensions import Self, Unpack
else:
    # The package has no dependencies, so these stand in at run time.
    Self = TypeVar("Self")

    class Unpack:
        """Keywords of any type."""

        def __class_getitem__(cls, keywords: object) -> object:
            return Any


__all__ = ["Self", "Unpack"]
