"""Components: a master, and instances on any page of the file that follow it."""

from .commands import add_instance, detach, make_component, rename_component, reset_overrides
from .masters import Master, instance_root, masters
from .updating import update_instances

__all__ = [
    "Master",
    "add_instance",
    "detach",
    "instance_root",
    "make_component",
    "masters",
    "rename_component",
    "reset_overrides",
    "update_instances",
]
